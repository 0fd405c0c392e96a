import java.util.*;

public class Main {
  public static void main(String[] args) throws Exception {
    System.out.print("Name? ");
    String name;
    while (!(name = new Scanner(System.in).nextLine()).equals("stop")) System.out.print("Hi " + name + "\nName? ");
  }
}
