public class Main {
  public static void main(String[] args) throws Exception {
    long stop = System.currentTimeMillis() + 30_000;
    while (System.currentTimeMillis() < stop) continue;
  }
}
