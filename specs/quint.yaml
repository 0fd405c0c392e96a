# yaml-language-server: $schema=spec.schema.json
id: quint
title: A five-letter word game
language: java
folder: P03/full_credit           # preferred to bonus/ and other copies of the same classes
files: [Quint.java, Puzzle.java, Word.java]
optional-files: [build.xml, WordList.java, "*.txt"]
total: 100

rubric:
  # Only this line depends on the student's build. For the others, Goldstar compiles the sources itself.
  - id: build
    title: ant builds the classes
    points: 10
    checks:
      - id: ant
        title: Plain ant compiles Word, Puzzle and Quint
        # -noinput lets a default target that also starts the game come to an end.
        build: { command: ant -noinput, makes: ["**/Word.class", "**/Puzzle.class", "**/Quint.class"] }
        hint: [{ when: [missing, build-failed], text: "Put build.xml beside your sources, and make its default target run javac." }]

  - id: design
    title: The classes match the diagram
    points: 15
    hint: Compare names, types and visibility with the handout's table.
    checks:
      - id: word
        title: Word has its constructor and methods
        partial: true
        structure:
          - type: Word
            members:
              - public Word(String)
              - public char charAt(int)
              - public void setCharAt(char, int)
              - public String toString()
      - id: puzzle
        title: Puzzle has its constructor and methods
        partial: true
        structure:
          - type: Puzzle
            members:
              - public Puzzle(String)
              - public String compareGuess(String)
              - public boolean isSolved()
      - id: fields
        title: The three fields are private
        structure:
          - { type: Word, members: ["private char[] letters"] }
          - { type: Puzzle, members: [private Word solution, private boolean solved] }

  # What a probe shows is compared with what it shows for the reference solution.
  - id: word
    title: Word behaves
    points: 20
    checks:
      - id: char-at
        title: charAt gives each letter
        probe: |
          Word word = new Word("ARISE");
          for (int i : new int[] {2, 0, 4, 1, 3, 2}) show(word.charAt(i), "charAt(" + i + ")");
        hint: Positions count from 0.
      - id: to-string
        title: toString gives the word back
        probe: |
          Word word = new Word("ARISE");
          show(word.toString(), "toString()");
          show(word.toString(), "a second toString()");
        hint: [{ mentions: ["[C@", "Word@", "[A, R"], text: "Return the five letters alone, as new String(letters) gives them." }]
      - id: set-char-at
        title: setCharAt changes one letter
        staff-files: [StaffReader.java]
        tried: new Word("MIGHT").setCharAt('S', 0)
        probe: |
          StaffReader reader = new StaffReader();
          Word word = new Word("MIGHT");
          word.setCharAt('S', 0);
          show(reader.read(word), "the changed word");
      - id: marks
        title: Words hold dots, spaces and small letters, each its own
        hidden: true
        staff-files: [StaffReader.java]
        probe: |
          StaffReader reader = new StaffReader();
          Word clue = new Word(".....");
          Word other = new Word("QU LT");
          for (int position : new int[] {4, 1, 3, 0, 2, 4}) {
            show(reader.read(clue) + ", " + reader.read(other), "the two words before a change at " + position);
            clue.setCharAt("eAs.t".charAt(position), position);
            other.setCharAt(". X E".charAt(position), position);
          }
          clue.setCharAt('B', 4);
          show(reader.read(clue) + ", " + reader.read(new Word(".....")), "the changed word, and a new one");

  # Puzzle is built on Word, whose mistakes have been paid for. So a check that fails is tried again with the
  # reference's Word, which `hidden` keeps out of the students' bundle.
  - id: clues
    title: compareGuess gives the right clues
    points: 15
    staff-files: [&staff-word { file: Word.java, hidden: true }]
    setup: |
      void showClues(String solution, String... guesses) throws Exception {
        Puzzle puzzle = new Puzzle(solution);
        String label = "new Puzzle(\"" + solution + "\")";
        for (String guess : guesses) {
          label += (label.contains("compareGuess") ? ", then " : ".") + "compareGuess(\"" + guess + "\")";
          show(puzzle.compareGuess(guess), label);
        }
      }
    checks:
      - id: letters
        title: Capitals, small letters and dots
        probe: |
          showClues("SOLVE", "RAISE", "SALVE");
          showClues("CIGAR", "MOUTH", "CIGAR");
        hint: Each clue depends only on the solution and on that guess. Work on a fresh copy of the solution.
      - id: repeats
        title: Clues handle repeated letters
        probe: |
          showClues("ABIDE", "SPEED");
          showClues("SOLVE", "EERIE");
          showClues("ERASE", "SPEED");
        hint: [{ when: wrong-output, text: "A letter of the solution can be matched only once, and exact matches come first." }]
      - id: more
        title: Clues for more words, and for two puzzles at once
        hidden: true
        probe: |
          String[] words = "ABBEY BABES SISSY ASSES LEAST TALES LLAMA MOUTH GEESE MAMMA ALLAY".split(" ");
          for (String solution : words) {
            Puzzle puzzle = new Puzzle(solution);
            new Puzzle("QUICK").compareGuess("QUIRK");
            for (String guess : words)
              if (!guess.equals(solution)) show(puzzle.compareGuess(guess), guess + " against " + solution);
          }

  - id: solved
    title: isSolved follows the guesses
    points: 10
    staff-files: [*staff-word]
    checks:
      - id: win
        title: False at first, and true after the winning guess
        probe: |
          Puzzle puzzle = new Puzzle("SOLVE");
          show(puzzle.isSolved(), "isSolved() of a new puzzle");
          puzzle.compareGuess("RAISE");
          show(puzzle.isSolved(), "isSolved() after a wrong guess");
          puzzle.compareGuess(new String("SOLVE"));
          show(puzzle.isSolved(), "isSolved() after the winning guess");
        hint: compareGuess sets the field, and isSolved returns it. Compare strings with equals.
      - id: near-misses
        title: Near misses do not solve it, and nor does another puzzle's win
        hidden: true
        probe: |
          Puzzle puzzle = new Puzzle("LEAST");
          for (String guess : "STEAL BEAST LOAST LEEST LEANT LEASH LEAST".split(" ")) {
            puzzle.compareGuess(guess);
            show(puzzle.isSolved(), "isSolved() after " + guess);
          }
          Puzzle other = new Puzzle("ABBEY");
          show(puzzle.isSolved(), "isSolved() asked again, once there is a second puzzle");
          show(other.isSolved(), "isSolved() of the second puzzle");
          other.compareGuess(new String("ABBEY"));
          show(other.isSolved(), "isSolved() after a win at the first try");

  # A script plays the game. A spy answers for Puzzle, so Puzzle's mistakes cost nothing here. The public checks of both
  # lines share one play, and the hidden ones share another.
  - id: game
    title: The game shows clues until the word is guessed
    points: 20
    staff-files: &spy [PuzzleSpy.java.txt, *staff-word]
    checks:
      - id: clues
        title: Each guess gets its clue
        weight: 2
        script: { file: quint.ts, judge: showsClues }
        hint: [{ mentions: does not show the clue, text: "Print what compareGuess returns, before you read the next guess." }]
      - id: ends
        title: The winning guess ends the game
        script: { file: quint.ts, judge: endsOnWin }
        hint: [{ mentions: [waits for more, ends before], text: "Loop while the puzzle is not solved, and read a guess only inside the loop." }]
      - id: lucky
        title: A win at the first try ends it too, and no wrong guess does
        hidden: true
        requires: ends
        script: { file: quint.ts, play: playOtherGames, judge: otherGamesEnd }

  - id: tries
    title: The game reports the number of tries
    points: 10
    staff-files: *spy
    all-or-nothing: true
    checks:
      - id: three
        title: Games won at the third and at the second try
        script: { file: quint.ts, judge: countsTries }
        hint: [{ mentions: number of tries, text: "Count every guess, the winning one too, and print the count at the end." }]
      - id: other-lengths
        title: Shorter and longer games
        hidden: true
        script: { file: quint.ts, play: playOtherGames, judge: otherGamesCount }
