package goldstar;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/**
 * Runs compiled checks, in one of two ways.
 *
 * <p>Shared: tasks and typed lines arrive on standard input and events leave on standard output, while the program
 * gets streams that stand in for those. Alone: one task comes from a file, events and values go to files, and the program has
 * the real streams.
 *
 * <p>The launcher uses no lambdas, whose first use would add to every start.
 */
final class Launcher {
  private static final int FLUSH_MILLIS = 20;
  private static final int ABANDON_MILLIS = 300;

  public static void main(String[] args) throws Exception {
    if (args.length == 0) serve();
    else runAlone(args[0], args[1]);
  }

  private static void serve() throws Exception {
    DataInputStream commands = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    Events.open(new FileOutputStream(FileDescriptor.out), Wire.bytes(commands), null);
    Runtime.getRuntime().addShutdownHook(new Events.Flusher());
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    List<byte[]> classFiles = new ArrayList<>();
    Events.signal(Events.READY, "");
    for (int command; (command = commands.read()) >= 0; ) {
      if (command != Wire.TASK) {
        // Typed to a program that ended without reading it.
        Wire.bytes(commands);
        continue;
      }
      Task task = new Task(commands, classFiles);
      Input input = task.input == null ? Input.typed(commands) : Input.given(task.input);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      TimeZone.setDefault(null);
      Thread.setDefaultUncaughtExceptionHandler(null);
      System.setIn(input);
      System.setOut(printing(Events.STDOUT));
      System.setErr(printing(Events.STDERR));
      int threads = threadCount();
      int exit = perform(task, input);
      boolean reusable = threadCount() <= threads && !Program.overflowed;
      Events.signal(reusable ? Events.DONE : Events.DONE_FOR_GOOD, Integer.toString(exit));
      if (!reusable) break;
    }
    Runtime.getRuntime().halt(0);
  }

  private static void runAlone(String taskFile, String side) throws Exception {
    Task task;
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(taskFile)))) {
      Events.open(new FileOutputStream(side + "/events", true), Wire.bytes(in), new FileOutputStream(side + "/values", true));
      in.readByte();
      task = new Task(in, new ArrayList<>());
    }
    Input input = Input.real(System.in, task.polls, side + "/waiting");
    System.setIn(input);
    alignIdentityHashes();
    int exit = perform(task, input);
    Events.signal(Events.DONE_FOR_GOOD, Integer.toString(exit));
    System.exit(exit);
  }

  private static int perform(Task task, Input input) throws InterruptedException, IOException {
    Events.allow(task.outputLimit);
    Probe.watchesCallers = task.reflects;
    Seeded.start(task.seed);
    try (Loader loader = new Loader(task.libraries, task.classes)) {
      Program program = new Program(task, loader);
      program.start();
      for (int abandonedFor = 0; program.isAlive(); ) {
        program.join(FLUSH_MILLIS);
        if (program.isAlive()) Events.flush();
        if (input.abandoned && (abandonedFor += FLUSH_MILLIS) > ABANDON_MILLIS) Runtime.getRuntime().halt(0);
      }
      if (task.isMain) awaitOtherThreads();
      return program.exit;
    }
  }

  /** A program ends with the last of its threads that is not a daemon. */
  private static void awaitOtherThreads() throws InterruptedException {
    for (boolean waited = true; waited; ) {
      waited = false;
      Thread[] threads = new Thread[threadCount() + 8];
      rootGroup().enumerate(threads);
      for (Thread thread : threads) {
        if (thread == null || thread.isDaemon() || thread == Thread.currentThread()) continue;
        thread.join(FLUSH_MILLIS);
        Events.flush();
        waited = true;
      }
    }
  }

  /** Identity hashes count up (-XX:hashCode=3). A round start hides how many the JVM's own start-up took. */
  private static void alignIdentityHashes() {
    for (int tries = 0; tries < 4096 && new Object().hashCode() % 4096 != 0; tries++) {}
  }

  private static PrintStream printing(int kind) {
    return new PrintStream(new Events.Output(kind), false, StandardCharsets.UTF_8);
  }

  private static int threadCount() {
    return rootGroup().activeCount();
  }

  private static ThreadGroup rootGroup() {
    return Thread.currentThread().getThreadGroup().getParent();
  }
}
