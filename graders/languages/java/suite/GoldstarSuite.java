import static goldstar.Probe.show;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the test classes named by its arguments, and shows one value for each test. Compiled against the JUnit at hand. */
final class GoldstarSuite implements goldstar.Probe.Code, TestExecutionListener {
  private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

  private final Set<String> reported = new HashSet<>();
  private final Set<String> labels = new HashSet<>();
  /** The stub that each test or group of tests reached, caught or not. outcome.ts words it. */
  private final Map<String, Throwable> stubs = new HashMap<>();
  private int stubsSeen = goldstar.Stub.count();
  private TestPlan plan;
  private OutOfMemoryError outOfMemory;

  @Override
  public void goldstar$run(String[] classes) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String name : classes) request.selectors(DiscoverySelectors.selectClass(name));
    request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    request.configurationParameter("junit.jupiter.extensions.autodetection.enabled", "false");
    LauncherFactory.create().execute(request.build(), this);
    if (outOfMemory != null) throw outOfMemory;
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  /** What ran since the last event, such as @BeforeAll or a constructor, served the whole group. */
  @Override
  public void executionStarted(TestIdentifier test) {
    noteStubs(test.getParentId().orElse(test.getUniqueId()));
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    reportAll(test, "skipped");
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable thrown = result.getThrowable().orElse(new AssertionError("The test failed."));
    if (thrown instanceof OutOfMemoryError) outOfMemory = (OutOfMemoryError) thrown;
    noteStubs(test.getUniqueId());
    Throwable stub = stubOf(test);
    if (stub != null) {
      if (!reportAll(test, stub) && result.getThrowable().isPresent()) report(test, stub);
      return;
    }
    switch (result.getStatus()) {
      case SUCCESSFUL:
        if (test.isTest()) report(test, true);
        break;
      case ABORTED:
        reportAll(test, "skipped");
        break;
      default:
        // A failure after all its tests have run, as in @AfterAll, must not be lost.
        if (!reportAll(test, thrown)) report(test, thrown);
    }
  }

  private void noteStubs(String id) {
    if (goldstar.Stub.count() > stubsSeen) stubs.putIfAbsent(id, new Error("goldstar.Stub " + goldstar.Stub.last()));
    stubsSeen = goldstar.Stub.count();
  }

  private Throwable stubOf(TestIdentifier test) {
    Throwable own = stubs.get(test.getUniqueId());
    return own != null || !test.getParentId().isPresent() ? own : stubOf(plan.getParent(test).get());
  }

  /** Gives the value to every test at or below this one that has none yet. */
  private boolean reportAll(TestIdentifier test, Object value) {
    if (plan.getChildren(test).isEmpty()) return report(test, value);
    boolean any = false;
    for (TestIdentifier child : plan.getChildren(test)) any |= reportAll(child, value);
    return any;
  }

  private boolean report(TestIdentifier test, Object value) {
    if (!reported.add(test.getUniqueId())) return false;
    String name = nameOf(test);
    String label = name;
    for (int copy = 2; !labels.add(label); copy++) label = name + " (" + copy + ")";
    show(value, label);
    return true;
  }

  /** Arguments are left out: their text comes from the code under test, and would differ between students. */
  private static String nameOf(TestIdentifier test) {
    TestSource source = test.getSource().orElse(null);
    if (!(source instanceof MethodSource)) return test.getDisplayName();
    MethodSource method = (MethodSource) source;
    String type = method.getClassName().substring(method.getClassName().lastIndexOf('.') + 1).replace('$', '.');
    StringBuilder name = new StringBuilder(type + "." + method.getMethodName());
    for (Matcher index = INVOCATION.matcher(test.getUniqueId()); index.find(); ) name.append("[" + index.group(1) + "]");
    return name.toString();
  }
}
