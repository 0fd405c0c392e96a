package goldstar;

/** As much of Goldstar's Probe as StaffMachines needs, so that the JUnit tests can build the same machines. */
public final class Probe {
    public interface Expression {
        Object evaluate() throws Throwable;
    }

    public static Object orNull(Expression expression) {
        try {
            return expression.evaluate();
        } catch (Throwable thrown) {
            return null;
        }
    }
}
