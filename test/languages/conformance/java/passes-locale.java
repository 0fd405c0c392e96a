import java.util.*;

public class Main {
  public static void main(String[] args) throws Exception {
    System.out.printf("%.1f café %d%n", 1.5, new Scanner(System.in).nextLine().length());
  }
}
