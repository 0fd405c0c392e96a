import java.io.*;

public class Main {
  public static void main(String[] args) throws Exception {
    try (Writer out = new FileWriter("out.txt", true)) {
      out.write(String.join("|", args));
    }
    System.err.println("done");
    System.exit(3);
  }
}
