import java.util.ArrayDeque;
import java.util.Deque;

/** Prices in cents, the latest first. */
public class Basket {
    private final Deque<Integer> prices = new ArrayDeque<>();

    public void add(int price) {
        prices.push(price);
    }

    public void undo() {
        prices.poll();
    }

    public int total() {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        return sum;
    }
}
