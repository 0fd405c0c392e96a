package goldstar;

/** Stands in for the body of a method that does not compile. */
public final class Stub {
  private Stub() {}

  /** Tells the grader first, because the program may catch the error. */
  public static Error reached(int id) {
    Events.signal(Events.STUB, Integer.toString(id));
    return new Error("This method does not compile.");
  }
}
