package goldstar;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** The thread that a task runs on. */
final class Program extends Thread {
  private static final long STACK_BYTES = 8L << 20;
  private static final int MOST_FRAMES = 200;
  private static final int MOST_CAUSES = 5;
  private static final int LONGEST_MESSAGE = 2000;

  /** Freed when the heap is full, to have room to say so. */
  private static byte[] reserve = new byte[1 << 18];

  /** An overflow can leave one of the JDK's own classes half initialised for good. */
  static volatile boolean overflowed;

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
    try {
      try {
        if (!task.preload.isEmpty()) runCode(task.preload);
        if (!task.isMain) runCode(task.entry);
        else if (!runMain(Class.forName(task.entry, false, loader))) Events.signal(Events.NO_MAIN, "");
        exit = 0;
      } catch (InvocationTargetException wrapper) {
        throw wrapper.getCause();
      }
    } catch (Throwable thrown) {
      notice(thrown);
      Events.signal(Events.CRASH, describe(thrown));
      if (task.isMain) printUncaught(thrown);
      else Probe.record(thrown, null);
    }
  }

  static void notice(Throwable thrown) {
    if (thrown instanceof StackOverflowError) overflowed = true;
    if (!(thrown instanceof OutOfMemoryError)) return;
    reserve = null;
    String message = thrown.getMessage();
    Events.exceed(message != null && message.contains("native thread") ? "processes" : "memory");
  }

  private void runCode(String name) throws Throwable {
    ((Probe.Code) instanceOf(Class.forName(name, true, loader))).goldstar$run(task.args);
  }

  private boolean runMain(Class<?> type) throws ReflectiveOperationException {
    Method main = mainOf(type, String[].class);
    // From Java 25, main need not be public or static, nor take arguments.
    boolean classic = main != null && Modifier.isStatic(main.getModifiers()) && Modifier.isPublic(main.getModifiers());
    if (!classic && Runtime.version().feature() < 25) return false;
    if (main == null) main = mainOf(type);
    if (main == null) return false;
    main.setAccessible(true);
    Object target = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(type);
    main.invoke(target, main.getParameterCount() == 0 ? new Object[0] : new Object[] {task.args});
    return true;
  }

  private static Method mainOf(Class<?> type, Class<?>... parameters) {
    for (; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        boolean fits = method.getReturnType() == void.class && !Modifier.isPrivate(method.getModifiers());
        if (fits && method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters)) return method;
      }
    }
    return null;
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** As the JVM would, with the launcher's own frames left out. */
  private void printUncaught(Throwable thrown) {
    Throwable link = thrown;
    for (int count = 0; link != null && count < MOST_CAUSES; count++, link = link.getCause()) {
      StackTraceElement[] frames = link.getStackTrace();
      int end = Math.min(frames.length, MOST_FRAMES);
      while (end > 0 && !task.classes.containsKey(frames[end - 1].getClassName())) end--;
      link.setStackTrace(Arrays.copyOf(frames, end));
    }
    getUncaughtExceptionHandler().uncaughtException(this, thrown);
  }

  /** The error and its causes, for crash.ts. */
  private static String describe(Throwable thrown) {
    StringBuilder json = new StringBuilder("[");
    for (int count = 0; thrown != null && count < MOST_CAUSES; count++, thrown = thrown.getCause()) {
      String message = Canonical.messageOf(thrown);
      Wire.quote(Wire.next(json).append("{\"type\":"), Canonical.nameOf(thrown.getClass()));
      Wire.quote(json.append(",\"message\":"), message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
      json.append(",\"frames\":[");
      StackTraceElement[] frames = thrown.getStackTrace();
      for (int i = 0; i < Math.min(frames.length, MOST_FRAMES); i++) {
        Wire.quote(Wire.next(json).append("{\"type\":"), frames[i].getClassName());
        Wire.quote(json.append(",\"method\":"), frames[i].getMethodName());
        json.append(",\"line\":").append(frames[i].getLineNumber()).append('}');
      }
      json.append("]}");
    }
    return json.append(']').toString();
  }
}
