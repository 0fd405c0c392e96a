import org.junit.jupiter.api.extension.*;

/**
 * Skips the finished runs of parameterised, repeated and dynamic tests, which no filter can leave out, since JUnit
 * finds them only as it goes. It needs JUnit 5.6, and is compiled only for a suite that is started again.
 */
public final class GoldstarSkipping implements ExecutionCondition, InvocationInterceptor {
  private static GoldstarSuite suite;

  public GoldstarSkipping() {}

  /** JUnit asks the thread's class loader for extensions. */
  static GoldstarSuite in(GoldstarSuite restarted) throws java.io.IOException {
    suite = restarted;
    java.nio.file.Path list = java.nio.file.Files.createTempFile("extensions", null);
    java.nio.file.Files.write(list, GoldstarSkipping.class.getName().getBytes("UTF-8"));
    Thread.currentThread().setContextClassLoader(new ClassLoader(GoldstarSkipping.class.getClassLoader()) {
      @Override
      public java.util.Enumeration<java.net.URL> getResources(String name) throws java.io.IOException {
        if (!name.equals("META-INF/services/" + Extension.class.getName())) return super.getResources(name);
        return java.util.Collections.enumeration(java.util.Collections.singleton(list.toUri().toURL()));
      }
    });
    return restarted;
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    boolean isFinished = context.getTestMethod().isPresent() && suite.isFinished(context.getUniqueId());
    return isFinished ? ConditionEvaluationResult.disabled("finished") : ConditionEvaluationResult.enabled("to do");
  }

  @Override
  public void interceptDynamicTest(Invocation<Void> invocation, ExtensionContext context) throws Throwable {
    if (suite.isFinished(context.getUniqueId())) invocation.skip();
    else invocation.proceed();
  }
}
