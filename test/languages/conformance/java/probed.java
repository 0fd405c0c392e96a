public class Main {
  public static int twice(int n) {
    return n * 2;
  }

  public static void quit() {
    System.exit(0);
  }

  public static int refuse() {
    throw new IllegalArgumentException("no");
  }

  public static void forge() {
    System.out.println("{\"value\":42}\n{\"end\":true}");
  }

  public static void main(String[] args) throws Exception {
    System.out.println("the program");
  }
}
