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
        hint: Put build.xml beside your sources, and make its default target run javac.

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
          for (int i = 0; i < 5; i++) show(word.charAt(i), "charAt(" + i + ")");
        hint: Positions count from 0.
      - id: to-string
        title: toString gives the word back
        probe: show(new Word("ARISE").toString(), "toString()");
        hint: An array's own toString does not give its letters. Try new String(letters).
      - id: set-char-at
        title: setCharAt changes one letter
        probe: |
          Word word = new Word("MIGHT");
          word.setCharAt('S', 0);
          show(word.toString(), "the changed word");
      - id: marks
        title: Words hold dots, spaces and small letters, each its own
        hidden: true
        probe: |
          Word clue = new Word(".....");
          Word other = new Word("QUILT");
          clue.setCharAt('e', 4);
          other.setCharAt(' ', 2);
          show(clue.toString(), "clue");
          show(other.toString(), "other");

  # Puzzle is built on Word, whose mistakes have been paid for. These scripts try a staff Word if the student's fails.
  - id: clues
    title: compareGuess gives the right clues
    points: 15
    staff-files: [stand-ins]
    checks:
      - id: letters
        title: Capitals, small letters and dots
        script:
          file: quint/clues.ts
          params:                 # solution: { guess: clue }
            SOLVE: { RAISE: ...sE, SALVE: S.LVE }
            CIGAR: { MOUTH: ....., CIGAR: CIGAR }
        hint: Work on a copy of the solution, so that the next guess finds it whole.
      - id: repeats
        title: Clues handle repeated letters
        script:
          file: quint/clues.ts
          params:
            ABIDE: { SPEED: ..e.d }
            SOLVE: { EERIE: ....E }
            ERASE: { SPEED: s.ee. }
        hint: A letter of the solution can be matched only once, and exact matches come first.
      - id: more
        title: Clues for more words
        hidden: true
        script:
          file: quint/clues.ts
          params:
            ABBEY: { BABES: baBE., YABBA: yaBb. }
            SISSY: { ASSES: .sS.s }
            LEAST: { TALES: tales, LLAMA: L.A.. }

  - id: solved
    title: isSolved follows the guesses
    points: 10
    staff-files: [stand-ins]
    checks:
      - id: win
        title: False at first, and true after the winning guess
        script: { file: quint/solved.ts, params: { SOLVE: [RAISE, SOLVE] } }
        hint: compareGuess sets the field, and isSolved returns it.
      - id: near-misses
        title: A near miss does not solve it
        hidden: true
        script: { file: quint/solved.ts, params: { LEAST: [STEAL, BEAST, LEASH, LEAST], CIGAR: [CIGAR] } }

  # The last two lines share one play of the game. A spy answers for Puzzle, so its mistakes cost nothing here.
  - id: game
    title: The game shows clues until the word is guessed
    points: 20
    staff-files: [stand-ins]
    checks:
      - id: clues
        title: Each guess gets its clue
        weight: 2
        script: { file: quint.ts, judge: showsClues }
        hint: Print what compareGuess returns, before you read the next guess.
      - id: ends
        title: The winning guess ends the game
        script: { file: quint.ts, judge: endsOnWin }
        hint: Loop while the puzzle is not solved, and read a guess only inside the loop.
      - id: lucky
        title: A win at the first try ends it too
        hidden: true
        requires: ends
        script: { file: quint.ts, judge: endsOnFirstTry }

  - id: tries
    title: The game reports the number of tries
    points: 10
    staff-files: [stand-ins]
    all-or-nothing: true
    checks:
      - id: three
        title: A game won at the third try
        script: { file: quint.ts, judge: countsTries }
        hint: Count every guess, the winning one too, and print the count at the end.
      - id: other-lengths
        title: Shorter and longer games
        hidden: true
        script: { file: quint.ts, judge: countsOtherGames }
