package goldstar;

/** Stands in for the body of a method that does not compile. */
public final class Stub {
  /** While `Probe.orNull` runs on a thread: whether it has reached a stub. */
  static final ThreadLocal<Boolean> EXCUSED = new ThreadLocal<>();

  private static int count;
  private static int last;

  private Stub() {}

  /** How many the grader has been told of. Nothing can lower it. */
  public static synchronized int count() {
    return count;
  }

  public static synchronized int last() {
    return last;
  }

  /** Tells the grader first, because the program may catch the error. */
  public static Error reached(int id) {
    if (EXCUSED.get() == null) tell(id);
    else EXCUSED.set(true);
    return new Error("This method does not compile.");
  }

  private static synchronized void tell(int id) {
    count++;
    last = id;
    Events.signal(Events.STUB, Integer.toString(id));
  }
}
