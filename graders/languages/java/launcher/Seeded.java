package goldstar;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** What class-file.ts puts in place of `new Random()`, `Math.random()` and `Collections.shuffle`. */
public class Seeded extends Random {
  private static final long serialVersionUID = 1;
  private static String seed = "";
  private static Random source;

  public Seeded() {
    super(source().nextLong());
  }

  public static double random() {
    return source().nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, source());
  }

  static synchronized void start(String taskSeed) {
    seed = taskSeed;
    source = null;
  }

  /** Random's first values are nearly the same for nearby seeds, so the seed is scrambled. */
  private static synchronized Random source() {
    if (source == null) {
      source = seed.isEmpty() ? new Random() : new Random(new SplittableRandom(Long.parseLong(seed)).nextLong());
    }
    return source;
  }
}
