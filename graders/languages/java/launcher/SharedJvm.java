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
 * Runs one submission's tasks in turn. Tasks and typed lines arrive on standard input and events leave on standard
 * output, while the program gets streams that stand in for those.
 *
 * <p>The launcher uses no lambdas, whose first use would add to every start.
 */
final class SharedJvm {
  private static final int FLUSH_MILLIS = 20;
  private static final int ABANDON_MILLIS = 300;

  public static void main(String[] args) throws IOException {
    DataInputStream commands = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    Events.open(new FileOutputStream(FileDescriptor.out), Wire.bytes(commands), null);
    try {
      serve(commands);
    } catch (Throwable thrown) {
      Errors.ofLauncher(thrown);
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(DataInputStream commands) throws IOException {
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
      Task task = new Task(commands);
      task.alignIdentityHashes();
      Loader loader = Loader.read(commands, classFiles);
      Input input = Wire.flag(commands) ? Input.given(Wire.bytes(commands), task.readsAhead) : Input.typed(commands);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      TimeZone.setDefault(null);
      Thread.setDefaultUncaughtExceptionHandler(null);
      System.setIn(input);
      System.setOut(printing(Events.STDOUT));
      System.setErr(printing(Events.STDERR));
      int threads = threadCount();
      int exit = perform(task, loader, input);
      boolean reusable = threadCount() <= threads && !Errors.overflowed;
      Events.signal(reusable ? Events.DONE : Events.DONE_FOR_GOOD, Integer.toString(exit));
      if (!reusable) break;
    }
  }

  private static int perform(Task task, Loader loader, Input input) throws IOException {
    task.begin();
    try (loader) {
      Program program = new Program(task, loader);
      program.start();
      for (int abandonedFor = 0; program.isAlive(); ) {
        await(program);
        if (input.abandoned && (abandonedFor += FLUSH_MILLIS) > ABANDON_MILLIS) Runtime.getRuntime().halt(0);
      }
      if (task.isMain) awaitOtherThreads();
      return program.exit;
    }
  }

  /** A program ends with the last of its threads that is not a daemon. */
  private static void awaitOtherThreads() {
    for (boolean waited = true; waited; ) {
      waited = false;
      Thread[] threads = new Thread[threadCount() + 8];
      rootGroup().enumerate(threads);
      for (Thread thread : threads) {
        if (thread == null || thread.isDaemon() || thread == Thread.currentThread()) continue;
        await(thread);
        waited = true;
      }
    }
  }

  /** Waits a moment, and passes on what a thread that still runs has printed. */
  private static void await(Thread thread) {
    try {
      thread.join(FLUSH_MILLIS);
    } catch (InterruptedException byTheProgram) {
      // The caller asks again whether the thread is alive.
    }
    if (thread.isAlive()) Events.flush();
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
