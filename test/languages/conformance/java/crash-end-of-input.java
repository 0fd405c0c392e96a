import java.util.*;

public class Main {
  public static void main(String[] args) throws Exception {
    new Scanner(System.in).nextLine();
  }
}
