import java.util.Scanner;

/** Takes the commands "add CENTS", "undo" and "pay CENTS" until the basket is paid for. */
public class Till {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        Basket basket = new Basket();
        boolean paid = false;
        while (!paid) {
            System.out.print("> ");
            try {
                paid = obey(keyboard.nextLine().split(" "), basket);
            } catch (NumberFormatException error) {
                System.out.println("Not a number");
            }
        }
    }

    private static boolean obey(String[] words, Basket basket) {
        if (words[0].equals("pay")) {
            int change = Integer.parseInt(words[1]) - basket.total();
            System.out.println(change < 0 ? "Still to pay: " + -change : "Change: " + change);
            return change >= 0;
        }
        if (words[0].equals("undo")) {
            basket.undo();
        } else {
            basket.add(Integer.parseInt(words[1]));
        }
        System.out.println("Total: " + basket.total());
        return false;
    }
}
