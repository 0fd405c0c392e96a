package goldstar;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * Sets up a JVM that runs one task. It is an agent, so that the JDK's own launcher finds and starts a program's main
 * method, on the real main thread and with the real class loader and streams. Events and values go to files.
 */
public final class OwnJvm implements Thread.UncaughtExceptionHandler {
  private static final String TASK = "../support/task";
  private static final String SIDE = "../side/";

  private static Task task;

  public static void premain(String options) throws IOException {
    boolean plain;
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(TASK)))) {
      Events.open(new FileOutputStream(SIDE + "events", true), Wire.bytes(in), new FileOutputStream(SIDE + "values", true));
      task = new Task(in);
      plain = Wire.flag(in);
    }
    task.begin();
    if (!plain) System.setIn(Input.real(System.in, task.readsAhead, SIDE + "waiting"));
    if (task.isMain) Thread.currentThread().setUncaughtExceptionHandler(new OwnJvm());
    Events.signal(Events.READY, "");
    if (!plain) task.alignIdentityHashes();
    if (task.isMain && !task.preload.isEmpty() && task.runProbes(ClassLoader.getSystemClassLoader()) != 0) System.exit(1);
  }

  /** The main method of a task that is not a program. */
  public static void main(String[] args) {
    int exit = task.runProbes(ClassLoader.getSystemClassLoader());
    Events.signal(Events.DONE_FOR_GOOD, Integer.toString(exit));
    System.exit(exit);
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    Errors.ofProgram(thrown);
    thread.getThreadGroup().uncaughtException(thread, thrown);
  }
}
