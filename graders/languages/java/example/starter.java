public class Tickets {
    public static int ticketPrice(int age) {
        return 0; // Your code goes here.
    }

    public static void main(String[] args) {
    }
}
