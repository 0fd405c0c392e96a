import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The codes and the machines that the tests use: those of the spec's staff files. */
final class Given {
    interface Question {
        boolean ask(int[] code) throws Throwable;
    }

    static final List<String> CODES =
        IntStream.rangeClosed(111, 555).mapToObj(Integer::toString).filter(code -> code.matches("[1-5]+")).toList();

    static final List<String> DESCRIPTIONS = List.of("Same first digit", "Same second digit", "Same third digit",
        "The guess starts with a lower digit than the answer", "Always true", "Always false");

    static int[] digits(String code) {
        return new int[] {code.charAt(0) - '0', code.charAt(1) - '0', code.charAt(2) - '0'};
    }

    /** The codes for which the answer is yes, such as "111 112 154". */
    static String where(Question question) throws Throwable {
        List<String> found = new ArrayList<>();
        for (String code : CODES) {
            if (question.ask(digits(code))) {
                found.add(code);
            }
        }
        return String.join(" ", found);
    }

    static Verifier[] array(int count) {
        return list(count).toArray(new Verifier[0]);
    }

    static List<Verifier> list(int count) {
        return IntStream.range(0, count).<Verifier>mapToObj(Rule::new).toList();
    }

    private record Rule(int index) implements Verifier {
        @Override
        public boolean check(int[] guess, int[] answer) {
            return index < 3 ? guess[index] == answer[index] : index == 3 ? guess[0] < answer[0] : index == 4;
        }

        @Override
        public String toString() {
            return DESCRIPTIONS.get(index);
        }
    }
}
