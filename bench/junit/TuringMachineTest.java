import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The checks of specs/turing-machine.yaml as JUnit tests, one for one. */
class TuringMachineTest {
    private static final int[][] BAD_DIGITS = {{0, 2, 3}, {2, 0, 3}, {2, 3, 0}, {6, 2, 3}, {2, 6, 3}, {2, 3, 6}, {2, -1, 3}};
    private static final int[][] BAD_LENGTHS = {{2, 3}, {2, 3, 4, 2}, {}};
    private static final int[][] BAD_GUESSES = {{0, 2, 3}, {2, 6, 3}, {2, 3, 0}, {2, 3, 6}, {2, 3}, {2, 3, 4, 2}};
    private static final List<String> LISTING = List.of("Verifiers:", "A) Same first digit", "B) Same second digit",
        "C) Same third digit", "D) The guess starts with a lower digit than the answer", "E) Always true", "F) Always false");

    @Test
    void exceptionIsDeclared() throws Throwable {
        assertDeclared(IncorrectDataException.class, Exception.class);
    }

    @Test
    void verifierIsDeclared() throws Throwable {
        assertDeclared(Verifier.class, Object.class);
        assertTrue(Verifier.class.isInterface());
    }

    @Test
    void machineIsDeclared() throws Throwable {
        assertDeclared(Machine.class, Object.class);
    }

    @Test
    void verifier03IsDeclared() throws Throwable {
        assertDeclared(Verifier03.class, Verifier.class);
    }

    @Test
    void verifier03Checks() throws Throwable {
        assertEveryPair(new Verifier03(), code -> Integer.compare(code[1], 3));
    }

    @Test
    void verifier03IsDescribed() throws Throwable {
        assertEquals("Compares the 2nd digit to the value '3' (is it < 3, = 3 or > 3?)", new Verifier03().toString());
    }

    @Test
    void verifier08IsDeclared() throws Throwable {
        assertDeclared(Verifier08.class, Verifier.class);
    }

    @Test
    void verifier08Checks() throws Throwable {
        assertEveryPair(new Verifier08(), code -> count(code, 1));
    }

    @Test
    void verifier08IsDescribed() throws Throwable {
        assertEquals("Number of 1s in the code", new Verifier08().toString());
    }

    @Test
    void verifier11IsDeclared() throws Throwable {
        assertDeclared(Verifier11.class, Verifier.class);
    }

    @Test
    void verifier11Checks() throws Throwable {
        assertEveryPair(new Verifier11(), code -> Integer.compare(code[0], code[1]));
    }

    @Test
    void verifier11IsDescribed() throws Throwable {
        assertEquals("Checks the 1st digit compared to the 2nd (ie x<y, x=y or x>y)", new Verifier11().toString());
    }

    @Test
    void verifier21IsDeclared() throws Throwable {
        assertDeclared(Verifier21.class, Verifier.class);
    }

    @Test
    void verifier21Checks() throws Throwable {
        assertEveryPair(new Verifier21(), code -> count(code, code[0]) == 2 || count(code, code[1]) == 2 ? 1 : 0);
    }

    @Test
    void verifier21IsDescribed() throws Throwable {
        assertEquals("If there is a number present exactly twice", new Verifier21().toString());
    }

    @Test
    void arrayConstructorRefusesDigits() throws Throwable {
        assertRefusesOnly(BAD_DIGITS, answer -> new Machine(answer, Given.array(4)));
    }

    @Test
    void arrayConstructorRefusesLengths() throws Throwable {
        assertRefusesOnly(BAD_LENGTHS, answer -> new Machine(answer, Given.array(4)));
    }

    @Test
    void listConstructorRefusesDigits() throws Throwable {
        assertRefusesOnly(BAD_DIGITS, answer -> new Machine(answer, Given.list(4)));
    }

    @Test
    void listConstructorRefusesLengths() throws Throwable {
        assertRefusesOnly(BAD_LENGTHS, answer -> new Machine(answer, Given.list(4)));
    }

    @Test
    void listsFourVerifiers() throws Throwable {
        assertEquals(LISTING.subList(0, 5), machine().toString().lines().toList());
    }

    @Test
    void listsMoreVerifiers() throws Throwable {
        for (int count : new int[] {5, 6}) {
            Machine machine = new Machine(digits("342"), Given.list(count));
            assertEquals(LISTING.subList(0, count + 1), machine.toString().lines().toList());
        }
    }

    @Test
    void turnReportsResults() throws Throwable {
        assertTurn("322", machine().turn(digits("322"), "ABC".toCharArray()), "A) true", "B) false", "C) true");
        assertTurn("145", machine().turn(digits("145"), "ABC".toCharArray()), "A) false", "B) true", "C) false");
    }

    @Test
    void turnSortsChoices() throws Throwable {
        assertTurn("322", machine().turn(digits("322"), "cBa".toCharArray()), "A) true", "B) false", "C) true");
        assertTurn("344", machine().turn(digits("344"), "aDc".toCharArray()), "A) true", "C) false", "D) false");
    }

    @Test
    void turnGivesTheGuessFirst() throws Throwable {
        assertTurn("243", machine().turn(digits("243"), "ABD".toCharArray()), "A) false", "B) true", "D) true");
        assertTurn("432", machine().turn(digits("432"), "BCD".toCharArray()), "B) false", "C) true", "D) false");
    }

    @Test
    void turnTakesText() throws Throwable {
        assertTurn("322", machine().turn(digits("322"), "A,B,C"), "A) true", "B) false", "C) true");
        assertTurn("344", machine().turn(digits("344"), "a,D,c"), "A) true", "C) false", "D) false");
    }

    @Test
    void turnRefusesInvalidGuesses() throws Throwable {
        assertRefusesOnly(BAD_GUESSES, guess -> machine().turn(guess, "ABC".toCharArray()));
    }

    @Test
    void turnRefusesUnknownVerifiers() throws Throwable {
        machine().turn(digits("234"), "ADB".toCharArray());
        for (String letters : List.of("AEB", "AZB", "A@B", "A1B")) {
            assertThrows(IncorrectDataException.class, () -> machine().turn(digits("234"), letters.toCharArray()));
        }
    }

    @Test
    void turnNeedsThreeChoices() throws Throwable {
        machine().turn(digits("234"), "ABC".toCharArray());
        for (String letters : List.of("AB", "ABCD", "")) {
            assertThrows(IncorrectDataException.class, () -> machine().turn(digits("234"), letters.toCharArray()));
        }
    }

    @Test
    void turnRefusesInvalidText() throws Throwable {
        machine().turn(digits("234"), "A,B,D");
        for (String letters : List.of("A,B", "A,B,C,D", "A,B,e")) {
            assertThrows(IncorrectDataException.class, () -> machine().turn(digits("234"), letters));
        }
        assertThrows(IncorrectDataException.class, () -> machine().turn(digits("236"), "A,B,C"));
    }

    @Test
    void turnWorksWithSixVerifiers() throws Throwable {
        Machine larger = new Machine(digits("423"), Given.list(6));
        assertTurn("444", larger.turn(digits("444"), "AEF".toCharArray()), "A) true", "E) true", "F) false");
    }

    @Test
    void finalGuessIsTrueOnlyForTheAnswer() throws Throwable {
        for (String answer : List.of("342", "224")) {
            assertEquals(answer, Given.where(guess -> new Machine(digits(answer), Given.array(4)).finalGuess(guess)));
        }
    }

    @Test
    void finalGuessRefusesInvalidGuesses() throws Throwable {
        assertRefusesOnly(BAD_GUESSES, guess -> machine().finalGuess(guess));
    }

    private static void assertDeclared(Class<?> type, Class<?> parent) {
        assertTrue(Modifier.isPublic(type.getModifiers()) && parent.isAssignableFrom(type));
    }

    private static void assertEveryPair(Verifier verifier, ToIntFunction<int[]> category) throws Throwable {
        for (String answer : Given.CODES) {
            int wanted = category.applyAsInt(digits(answer));
            assertEquals(Given.where(guess -> category.applyAsInt(guess) == wanted),
                Given.where(guess -> verifier.check(guess, digits(answer))));
        }
    }

    private static void assertRefusesOnly(int[][] bad, ThrowingConsumer<int[]> use) throws Throwable {
        use.accept(digits("111"));
        use.accept(digits("555"));
        for (int[] code : bad) {
            assertThrows(IncorrectDataException.class, () -> use.accept(code));
        }
    }

    private static void assertTurn(String guess, String printed, String first, String second, String third) {
        assertEquals(List.of("Results for guess " + guess + ":", first, second, third), printed.lines().toList());
    }

    private static Machine machine() throws Exception {
        return new Machine(digits("342"), Given.array(4));
    }

    private static int[] digits(String code) {
        return Given.digits(code);
    }

    private static int count(int[] code, int digit) {
        return (code[0] == digit ? 1 : 0) + (code[1] == digit ? 1 : 0) + (code[2] == digit ? 1 : 0);
    }
}
