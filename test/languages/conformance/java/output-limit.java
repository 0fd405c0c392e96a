public class Main {
  public static void main(String[] args) throws Exception {
    for (int n = 0; n < 1_000_000 && System.in.read() != 'q'; n++) System.out.println("Try again");
  }
}
