package goldstar;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** One thing to run, as compiled-task.ts describes it. */
final class Task {
  /** Empty if there is none. */
  final String preload;
  final String entry;
  final boolean isMain;
  final String[] args;
  /** The program asks whether input is ready, or fills a buffer of its own. */
  final boolean readsAhead;
  /** Empty if there is none. */
  private final String seed;
  private final int outputLimit;
  /** The program or a library may use the work folder, or reflection, which can reach it. */
  private final boolean reachesFolder;
  /** It makes a hash table that is ordered by identity hashes. */
  private final boolean hashOrdered;

  Task(DataInputStream in) throws IOException {
    preload = Wire.text(in);
    entry = Wire.text(in);
    isMain = Wire.flag(in);
    args = Wire.texts(in);
    readsAhead = Wire.flag(in);
    seed = Wire.text(in);
    outputLimit = in.readInt();
    reachesFolder = Wire.flag(in);
    hashOrdered = Wire.flag(in);
  }

  void begin() {
    Errors.prepare();
    Events.allow(outputLimit, reachesFolder);
    Probe.watchesCallers = reachesFolder;
    Seeded.start(seed);
  }

  /**
   * Identity hashes count up (-XX:hashCode=3). A round start hides how many the JVM's own start-up took. Goldens can
   * hold the order of a hash table, so the launcher must never change how many it takes from here on.
   */
  void alignIdentityHashes() {
    for (int tries = 0; hashOrdered && tries < 4096 && new Object().hashCode() % 4096 != 0; tries++) {}
  }

  /** Runs the preloaded code, and then the entry unless that is a program. Gives the exit status. */
  int runProbes(ClassLoader loader) {
    try {
      if (!preload.isEmpty()) runProbe(preload, loader);
      if (!isMain) runProbe(entry, loader);
      return 0;
    } catch (Throwable thrown) {
      Errors.ofProgram(thrown);
      if (!isMain) Probe.record(thrown, null);
      return 1;
    }
  }

  private void runProbe(String name, ClassLoader loader) throws Throwable {
    Probe.Code code = null;
    try {
      Constructor<?> constructor = Class.forName(name, true, loader).getDeclaredConstructor();
      constructor.setAccessible(true);
      code = (Probe.Code) constructor.newInstance();
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    } catch (ReflectiveOperationException notAProbe) {
      Errors.ofLauncher(notAProbe);
    }
    code.goldstar$run(args);
  }
}
