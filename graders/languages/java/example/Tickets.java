import java.util.Scanner;

public class Tickets {
    public static int ticketPrice(int age) {
        return age < 18 ? 5 : 9;
    }

    public static void main(String[] args) {
        System.out.print("Age: ");
        int age = new Scanner(System.in).nextInt();
        System.out.println("Price: " + ticketPrice(age));
    }
}
