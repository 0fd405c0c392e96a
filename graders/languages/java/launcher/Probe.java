package goldstar;

/** What staff code can call: probes, preloaded code, and staff files laid over the student's. */
public final class Probe {
  /** Taking a stack trace for every value is dear, and needless where no code of the student's can reflect. */
  static boolean watchesCallers = true;

  private Probe() {}

  /** A compiled probe. The method's name cannot clash with a helper in its set-up. */
  public interface Code {
    void goldstar$run(String[] args) throws Throwable;
  }

  public interface Expression {
    Object evaluate() throws Throwable;
  }

  public interface Block {
    void run() throws Throwable;
  }

  /** Records the value as it is now. */
  public static void show(Object value) {
    refuseReflection();
    record(value, null);
  }

  public static void show(Object value, Object label) {
    refuseReflection();
    record(value, label == null ? null : label.toString());
  }

  /** Sends the values so far at once, so that they outlast a JVM that is killed. */
  public static void flush() {
    Events.flush();
  }

  /** What the expression gives, or what it throws. */
  public static Object attempt(Expression expression) {
    try {
      return expression.evaluate();
    } catch (Throwable thrown) {
      Errors.notice(thrown);
      return thrown;
    }
  }

  /** Null, or what the block throws. */
  public static Object attempt(Block block) {
    try {
      block.run();
      return null;
    } catch (Throwable thrown) {
      Errors.notice(thrown);
      return thrown;
    }
  }

  /** For setting a scene: null if the expression throws or reaches a method that does not compile, at no cost. */
  public static Object orNull(Expression expression) {
    Boolean outer = Stub.EXCUSED.get();
    Stub.EXCUSED.set(false);
    try {
      Object result = expression.evaluate();
      return Stub.EXCUSED.get() ? null : result;
    } catch (Throwable thrown) {
      return null;
    } finally {
      Stub.EXCUSED.set(outer);
    }
  }

  static void record(Object value, String label) {
    StringBuilder json = new StringBuilder("{");
    if (label != null) Wire.quote(json.append("\"label\":"), label).append(',');
    new Canonical(json.append("\"value\":"), Events.room()).write(value);
    Events.value(json.append('}').toString());
  }

  /** A student's class cannot link to this one (see class-file.ts), which leaves reflection. */
  private static void refuseReflection() {
    if (!watchesCallers) return;
    StackTraceElement[] frames = new Throwable().getStackTrace();
    if (frames.length > 2 && frames[2].getClassName().startsWith("jdk.internal.reflect.")) {
      throw new SecurityException("Only the checks can call show.");
    }
  }
}
