package goldstar;

/** Stands in for the body of a method that does not compile. */
public final class Stub {
  /** While `Probe.orNull` runs on a thread: whether it has reached a stub. */
  static final ThreadLocal<Boolean> EXCUSED = new ThreadLocal<>();

  private Stub() {}

  /** Tells the grader first, because the program may catch the error. */
  public static Error reached(int id) {
    if (EXCUSED.get() == null) Events.signal(Events.STUB, Integer.toString(id));
    else EXCUSED.set(true);
    return new Error("This method does not compile.");
  }
}
