package goldstar;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** The thread that a task runs on in a shared JVM. */
final class Program extends Thread {
  private static final long STACK_BYTES = 8L << 20;

  private final Task task;
  private final Loader loader;
  int exit = 1;

  Program(Task task, Loader loader) {
    super(null, null, "main", STACK_BYTES);
    this.task = task;
    this.loader = loader;
    setContextClassLoader(loader);
  }

  @Override
  public void run() {
    if (task.runProbes(loader) != 0) return;
    try {
      if (task.isMain) runMain();
      exit = 0;
    } catch (Throwable thrown) {
      Errors.ofProgram(thrown);
      getUncaughtExceptionHandler().uncaughtException(this, thrown);
    }
  }

  /** Only the usual kind of main method comes here. The JDK's own launcher starts the others: see main-method.ts. */
  private void runMain() throws Throwable {
    try {
      Method main = Class.forName(task.entry, true, loader).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) task.args);
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    } catch (ReflectiveOperationException notAProgram) {
      Errors.ofLauncher(notAProgram);
    }
  }
}
