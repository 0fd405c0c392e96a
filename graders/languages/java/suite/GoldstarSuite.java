import static goldstar.Probe.show;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Shows "started" before each test, and one value after it. Its arguments are the test classes, an empty text, and the
 * labels of the tests that an earlier process has finished. It is compiled against the JUnit at hand.
 */
final class GoldstarSuite implements goldstar.Probe.Code, TestExecutionListener {
  private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

  /** By JUnit's unique id. */
  private final Map<String, String> labels = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  /** The labels that have their value, from this process or an earlier one. */
  private final Set<String> finished = new HashSet<>();
  /** The stub that each test or group of tests reached, caught or not. outcome.ts words it. */
  private final Map<String, Throwable> stubs = new HashMap<>();
  private int stubsSeen = goldstar.Stub.count();
  private TestPlan plan;

  @Override
  public void goldstar$run(String[] args) {
    List<String> given = Arrays.asList(args);
    int split = given.indexOf("");
    finished.addAll(given.subList(split + 1, args.length));
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String name : given.subList(0, split)) request.selectors(DiscoverySelectors.selectClass(name));
    request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    // This finds GoldstarSkipping and nothing else.
    request.configurationParameter("junit.jupiter.extensions.autodetection.enabled", String.valueOf(!finished.isEmpty()));
    Launcher launcher = LauncherFactory.create();
    if (!finished.isEmpty()) {
      testPlanExecutionStarted(launcher.discover(request.build()));
      request.filters((PostDiscoveryFilter) test -> FilterResult.includedIf(!isFinished(test.getUniqueId().toString())));
    }
    launcher.execute(request.build(), this);
  }

  boolean isFinished(String id) {
    return finished.contains(labels.get(id));
  }

  /** Tests are labelled before any is left out, so that two of one name keep their numbers in every process. */
  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
    for (TestIdentifier root : plan.getRoots()) label(root, true);
    for (TestIdentifier root : plan.getRoots()) label(root, false);
  }

  @Override
  public void dynamicTestRegistered(TestIdentifier test) {
    labelOf(test);
  }

  /** What ran since the last event, such as @BeforeAll or a constructor, served the whole group. */
  @Override
  public void executionStarted(TestIdentifier test) {
    noteStubs(test.getParentId().orElse(test.getUniqueId()));
    TestIdentifier first = test;
    while (!plan.getChildren(first).isEmpty()) first = plan.getChildren(first).iterator().next();
    if (!first.getParentId().isPresent() || finished.contains(labelOf(first))) return;
    show("started", labelOf(first));
    goldstar.Probe.flush();
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    reportAll(test, "skipped");
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable thrown = result.getThrowable().orElse(new AssertionError("The test failed."));
    // This ends the JVM, so the test is tried again without what earlier ones left on the heap.
    if (thrown instanceof OutOfMemoryError) goldstar.Probe.attempt((goldstar.Probe.Block) () -> { throw thrown; });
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
    if (!finished.add(labelOf(test))) return false;
    showNotes(test);
    show(value, labelOf(test));
    goldstar.Probe.flush();
    return true;
  }

  /** What a @GradedTest says, whichever package it is from. checks/test-notes.ts reads these. */
  private void showNotes(TestIdentifier test) {
    Annotation graded = gradedTestOn(test);
    if (graded == null) return;
    String label = labelOf(test);
    String maxScore = elementOf(graded, "max_score");
    String points = elementOf(graded, "points");
    show(Arrays.asList("weight", points.isEmpty() || !(maxScore.isEmpty() || maxScore.equals("1.0")) ? maxScore : points), label);
    for (String[] note : new String[][] {{"title", "name"}, {"number", "number"}, {"visibility", "visibility"}}) {
      String text = elementOf(graded, note[1]);
      if (!text.isEmpty()) show(Arrays.asList(note[0], text), label);
    }
    if (!graded.annotationType().getName().startsWith("goldstar.")) show(Arrays.asList("supplied", ""), label);
  }

  private static Annotation gradedTestOn(TestIdentifier test) {
    TestSource source = test.getSource().orElse(null);
    if (!(source instanceof MethodSource)) return null;
    MethodSource named = (MethodSource) source;
    try {
      Class<?> type = Class.forName(named.getClassName(), false, GoldstarSuite.class.getClassLoader());
      for (; type != null; type = type.getSuperclass()) {
        for (Method method : type.getDeclaredMethods()) {
          if (!method.getName().equals(named.getMethodName())) continue;
          for (Annotation one : method.getAnnotations()) {
            if (one.annotationType().getSimpleName().equals("GradedTest")) return one;
          }
        }
      }
      return null;
    } catch (ClassNotFoundException | LinkageError unreadable) {
      return null;
    }
  }

  private static String elementOf(Annotation annotation, String name) {
    try {
      Method element = annotation.annotationType().getMethod(name);
      element.setAccessible(true);
      return String.valueOf(element.invoke(annotation));
    } catch (ReflectiveOperationException absent) {
      return "";
    }
  }

  private void label(TestIdentifier test, boolean onlyTests) {
    if (test.isTest() || !onlyTests) labelOf(test);
    for (TestIdentifier child : plan.getChildren(test)) label(child, onlyTests);
  }

  private String labelOf(TestIdentifier test) {
    String label = labels.get(test.getUniqueId());
    if (label != null) return label;
    String name = nameOf(test);
    label = name;
    for (int copy = 2; !taken.add(label); copy++) label = name + " (" + copy + ")";
    labels.put(test.getUniqueId(), label);
    return label;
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
