package goldstar;

import java.util.SplittableRandom;

/** What class-file.ts puts in place of ThreadLocalRandom, with the methods that Random lacks before Java 17. */
public final class SeededLocal extends Seeded {
  private static final long serialVersionUID = 1;

  public static SeededLocal current() {
    return new SeededLocal();
  }

  public int nextInt(int origin, int bound) {
    return split().nextInt(origin, bound);
  }

  public long nextLong(long bound) {
    return split().nextLong(bound);
  }

  public long nextLong(long origin, long bound) {
    return split().nextLong(origin, bound);
  }

  public double nextDouble(double bound) {
    return split().nextDouble(bound);
  }

  public double nextDouble(double origin, double bound) {
    return split().nextDouble(origin, bound);
  }

  private SplittableRandom split() {
    return new SplittableRandom(nextLong());
  }
}
