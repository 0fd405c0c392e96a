public class Main {
  static int down(int n) {
    return down(n + 1) + 1;
  }

  public static void main(String[] args) throws Exception {
    down(0);
  }
}
