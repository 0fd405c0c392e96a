/** A secret word, and whether it has been guessed. */
public class Puzzle {
    private Word solution;
    private boolean solved;

    public Puzzle(String solution) {
        this.solution = new Word(solution);
    }

    /** A capital for a letter in its place, a small letter for one that belongs elsewhere, and a dot otherwise. */
    public String compareGuess(String guess) {
        Word clue = new Word(".....");
        // A letter is blanked out once it is matched, so that it cannot be matched twice.
        Word unmatched = new Word(solution.toString());

        for (int i = 0; i < 5; i++) {
            if (guess.charAt(i) == solution.charAt(i)) {
                clue.setCharAt(guess.charAt(i), i);
                unmatched.setCharAt(' ', i);
            }
        }
        for (int i = 0; i < 5; i++) {
            int elsewhere = unmatched.toString().indexOf(guess.charAt(i));
            if (clue.charAt(i) == '.' && elsewhere >= 0) {
                clue.setCharAt(Character.toLowerCase(guess.charAt(i)), i);
                unmatched.setCharAt(' ', elsewhere);
            }
        }

        solved = guess.equals(solution.toString());
        return clue.toString();
    }

    public boolean isSolved() {
        return solved;
    }
}
