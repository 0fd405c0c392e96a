import java.util.*;

public class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Random().nextInt(1_000_000));
  }
}
