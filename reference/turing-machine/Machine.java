import java.util.Arrays;
import java.util.List;

/** Holds a secret code, and answers questions about it through its verifiers. */
public class Machine {
    private static final int CODE_LENGTH = 3;
    private static final int LOWEST_DIGIT = 1;
    private static final int HIGHEST_DIGIT = 5;
    private static final int CHOICES_PER_TURN = 3;

    private final int[] answer;
    private final List<Verifier> verifiers;

    public Machine(int[] answer, Verifier[] verifiers) throws IncorrectDataException {
        this(answer, List.of(verifiers));
    }

    public Machine(int[] answer, List<Verifier> verifiers) throws IncorrectDataException {
        requireValid(answer);
        this.answer = answer.clone();
        this.verifiers = List.copyOf(verifiers);
    }

    /** Asks three verifiers, chosen by letter, about the guess. */
    public String turn(int[] guess, char[] choices) throws IncorrectDataException {
        requireValid(guess);
        if (choices.length != CHOICES_PER_TURN) {
            throw new IncorrectDataException("Choose exactly three verifiers");
        }
        // Capitals first, or 'a' would sort after 'D'.
        char[] letters = new String(choices).toUpperCase().toCharArray();
        Arrays.sort(letters);

        StringBuilder results = new StringBuilder("Results for guess ");
        for (int digit : guess) {
            results.append(digit);
        }
        results.append(":");
        for (char letter : letters) {
            results.append(line(letter, verifierAt(letter).check(guess, answer)));
        }
        return results.toString();
    }

    /** The same, with the letters written like "a,D,c". */
    public String turn(int[] guess, String choices) throws IncorrectDataException {
        return turn(guess, choices.replace(",", "").toCharArray());
    }

    public boolean finalGuess(int[] guess) throws IncorrectDataException {
        requireValid(guess);
        return Arrays.equals(guess, answer);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("Verifiers:");
        char letter = 'A';
        for (Verifier verifier : verifiers) {
            text.append(line(letter, verifier));
            letter++;
        }
        return text.toString();
    }

    private Verifier verifierAt(char letter) throws IncorrectDataException {
        int index = letter - 'A';
        if (index < 0 || index >= verifiers.size()) {
            throw new IncorrectDataException("There is no verifier " + letter);
        }
        return verifiers.get(index);
    }

    private static String line(char letter, Object text) {
        return "\n" + letter + ") " + text;
    }

    private static void requireValid(int[] code) throws IncorrectDataException {
        if (code.length != CODE_LENGTH) {
            throw new IncorrectDataException("A code has three digits");
        }
        for (int digit : code) {
            if (digit < LOWEST_DIGIT || digit > HIGHEST_DIGIT) {
                throw new IncorrectDataException("Each digit must be from 1 to 5");
            }
        }
    }
}
