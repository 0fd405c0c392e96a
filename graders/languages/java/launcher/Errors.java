package goldstar;

import java.util.Arrays;

/** Tells the grader of errors that nobody caught, and whose they are. */
final class Errors {
  private static final int MOST_FRAMES = 200;
  private static final int MOST_CAUSES = 5;
  private static final int LONGEST_MESSAGE = 2000;

  /** Freed when the heap is full, to have room to say so. */
  private static byte[] reserve;

  /** An overflow can leave one of the JDK's own classes half initialised for good. */
  static volatile boolean overflowed;

  static void prepare() {
    if (reserve == null) reserve = new byte[1 << 18];
  }

  static void ofProgram(Throwable thrown) {
    notice(thrown);
    // The whole trace of an endless recursion could pass the output limit, which would hide the real cause.
    StackTraceElement[] frames = thrown.getStackTrace();
    if (frames.length > MOST_FRAMES) thrown.setStackTrace(Arrays.copyOf(frames, MOST_FRAMES));
    Events.signal(Events.CRASH, describe(thrown));
  }

  /** Ends the JVM. A full heap is the program's doing, whichever thread meets it. */
  static void ofLauncher(Throwable thrown) {
    notice(thrown);
    StackTraceElement[] frames = thrown.getStackTrace();
    Events.signal(Events.FAILURE, thrown + (frames.length > 0 ? " at " + frames[0] : ""));
    Runtime.getRuntime().halt(1);
  }

  /** For any error, caught or not. */
  static void notice(Throwable thrown) {
    if (thrown instanceof StackOverflowError) overflowed = true;
    if (!(thrown instanceof OutOfMemoryError)) return;
    reserve = null;
    String message = thrown.getMessage();
    Events.exceed(message != null && message.contains("native thread") ? "processes" : "memory");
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
