import java.util.*;

public class Main {
  public static void main(String[] args) throws Exception {
    List<byte[]> kept = new ArrayList<>();
    for (int n = 0; n < 100; n++) kept.add(new byte[8_000_000]);
  }
}
