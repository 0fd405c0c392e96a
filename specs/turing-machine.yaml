# A Java assignment with no main: structure checks read the declarations, and probes call the methods.
# Expected values come from reference/turing-machine/, through `goldstar golden turing-machine`.
id: turing-machine
title: Turing Machine
language: java
version: 17
files:
  - Machine.java
  - Verifier.java
  - Verifier03.java
  - Verifier08.java
  - Verifier11.java
  - Verifier21.java
  - IncorrectDataException.java
total: 100
limits: { time: 4s, output: 16MB } # room for a debugging line in each of 15,625 calls
compare:
  columns: # a row of T and F has one for each guess, so feedback can name the first that is wrong
    title: guess
    names: [
      111, 112, 113, 114, 115, 121, 122, 123, 124, 125, 131, 132, 133, 134, 135, 141, 142, 143, 144, 145,
      151, 152, 153, 154, 155, 211, 212, 213, 214, 215, 221, 222, 223, 224, 225, 231, 232, 233, 234, 235,
      241, 242, 243, 244, 245, 251, 252, 253, 254, 255, 311, 312, 313, 314, 315, 321, 322, 323, 324, 325,
      331, 332, 333, 334, 335, 341, 342, 343, 344, 345, 351, 352, 353, 354, 355, 411, 412, 413, 414, 415,
      421, 422, 423, 424, 425, 431, 432, 433, 434, 435, 441, 442, 443, 444, 445, 451, 452, 453, 454, 455,
      511, 512, 513, 514, 515, 521, 522, 523, 524, 525, 531, 532, 533, 534, 535, 541, 542, 543, 544, 545,
      551, 552, 553, 554, 555]

rubric:
  - id: types
    title: The seven types are declared as asked
    points: 10
    hint: Each type is public, and in a file of its own name.
    checks:
      - id: exception
        title: IncorrectDataException is an Exception
        weight: 2
        structure: [{ type: IncorrectDataException, visibility: public, parents: Exception }]
      - id: verifier
        title: Verifier is an interface
        weight: 2
        structure: [{ type: Verifier, kind: interface, visibility: public }]
      - id: machine
        title: Machine is public
        weight: 2
        structure: [{ type: Machine, visibility: public }]
      - id: implements
        title: "Verifier{{id}} implements Verifier"
        structure: [{ type: "Verifier{{id}}", visibility: public, parents: Verifier }]
        cases: [id: "03", id: "08", id: "11", id: "21"] # one check for each row

  - id: verifier-03
    title: Verifier03 compares the second digit with 3
    points: 10
    staff-files: [StaffCodes.java]
    # One row for each answer keeps the golden small. A probe is all or nothing, so `return false` earns nothing.
    setup: &every-pair |
      void showEveryPair(StaffCodes.Comparison verifier) throws Throwable {
        for (String answer : StaffCodes.ALL)
          show(StaffCodes.row(guess -> verifier.check(guess, StaffCodes.digits(answer))), "answer " + answer);
      }
    checks:
      - id: check
        title: check is right for every guess and answer
        weight: 4
        hint: "There are three categories: below 3, exactly 3 and above 3. The second digit is at index 1."
        probe: showEveryPair(new Verifier03()::check);
      - id: description
        title: toString gives the description
        probe: show(new Verifier03().toString());
        compare: { ignore-whitespace: true }

  - id: verifier-08
    title: Verifier08 counts the 1s
    points: 10
    staff-files: [StaffCodes.java]
    setup: *every-pair
    checks:
      - id: check
        title: check is right for every guess and answer
        weight: 4
        hint: Only how many 1s there are matters, not where they are.
        probe: showEveryPair(new Verifier08()::check);
      - id: description
        title: toString gives the description
        probe: show(new Verifier08().toString());
        compare: { ignore-whitespace: true }

  - id: verifier-11
    title: Verifier11 compares the first digit with the second
    points: 10
    staff-files: [StaffCodes.java]
    setup: *every-pair
    checks:
      - id: check
        title: check is right for every guess and answer
        weight: 4
        hint: Compare the two digits inside each code. Equal digits are a category of their own.
        probe: showEveryPair(new Verifier11()::check);
      - id: description
        title: toString gives the description
        probe: show(new Verifier11().toString());
        compare: { ignore-whitespace: true }

  - id: verifier-21
    title: Verifier21 looks for a pair
    points: 10
    staff-files: [StaffCodes.java]
    setup: *every-pair
    checks:
      - id: check
        title: check is right for every guess and answer
        weight: 4
        hint: Any digit from 1 to 5 can make a pair. Three of a kind is not a pair.
        probe: showEveryPair(new Verifier21()::check);
      - id: description
        title: toString gives the description
        probe: show(new Verifier21().toString());
        compare: { ignore-whitespace: true }

  # From here on, machines hold the staff's verifiers. Each probe of a rule tries good input as well as bad, so
  # neither accepting everything nor refusing everything earns a point.
  - id: constructors
    title: Both constructors refuse an invalid answer
    points: 10
    staff-files: [StaffMachines.java]
    hint: An answer has exactly three digits, each from 1 to 5. Throw IncorrectDataException for any other.
    checks:
      - id: digits
        title: The constructor that takes the {{id}} refuses digits outside 1 to 5
        cases: [id: array, id: list]
        probe: |
          int[][] answers = {{1, 1, 1}, {5, 5, 5}, {0, 2, 3}, {2, 0, 3}, {2, 3, 0}, {6, 2, 3}, {2, 6, 3}, {2, 3, 6}, {2, -1, 3}};
          for (int[] answer : answers)
            show(attempt(() -> { new Machine(answer, StaffMachines.{{id}}(4)); return "accepted"; }),
                "new Machine(" + Arrays.toString(answer) + ", verifiers)");
      - id: length
        title: The constructor that takes the {{id}} refuses too few or too many digits
        cases: [id: array, id: list]
        probe: |
          int[][] answers = {{2, 3, 4}, {2, 3}, {2, 3, 4, 2}, {}};
          for (int[] answer : answers)
            show(attempt(() -> { new Machine(answer, StaffMachines.{{id}}(4)); return "accepted"; }),
                "new Machine(" + Arrays.toString(answer) + ", verifiers)");

  - id: to-string
    title: toString lists the verifiers
    points: 10
    staff-files: [StaffMachines.java]
    hint: 'Return "Verifiers:", then one line for each verifier that the machine was given, lettered from A.'
    checks:
      - id: four
        title: A machine with four verifiers
        weight: 3
        probe: |
          Machine machine = StaffMachines.fromArray(new int[] {3, 4, 2}, 4);
          show(StaffMachines.lines(machine.toString()), "the lines of machine.toString()");
      - id: more
        title: Machines with more verifiers
        weight: 2
        hidden: true
        probe: |
          for (int count : new int[] {5, 6}) {
            Machine machine = StaffMachines.fromList(new int[] {3, 4, 2}, count);
            show(StaffMachines.lines(machine.toString()), "the lines of toString() with " + count + " verifiers");
          }

  - id: turn
    title: turn reports what the chosen verifiers say
    points: 20
    staff-files: [StaffMachines.java]
    setup: |
      Machine machine = StaffMachines.fromArray(new int[] {3, 4, 2}, 4);
    checks:
      - id: results
        title: Reports three results
        weight: 2
        hint: Start with a line such as "Results for guess 122:". Here the answer is 342, and A, B and C each compare one digit.
        probe: |
          show(StaffMachines.lines(machine.turn(new int[] {3, 2, 2}, new char[] {'A', 'B', 'C'})), "turn(322, {A, B, C})");
          show(StaffMachines.lines(machine.turn(new int[] {1, 4, 5}, new char[] {'A', 'B', 'C'})), "turn(145, {A, B, C})");
      - id: any-order
        title: Prints the choices in capitals, sorted
        hint: Change the letters to capitals before you sort them, since 'a' sorts after 'D'.
        probe: |
          show(StaffMachines.lines(machine.turn(new int[] {3, 2, 2}, new char[] {'c', 'B', 'a'})), "turn(322, {c, B, a})");
          show(StaffMachines.lines(machine.turn(new int[] {3, 4, 4}, new char[] {'a', 'D', 'c'})), "turn(344, {a, D, c})");
      - id: guess-first
        title: Gives each verifier the guess first and the answer second
        hint: Call check(guess, answer). Here the answer is 342, and D says whether the guess starts with a lower digit.
        probe: |
          show(StaffMachines.lines(machine.turn(new int[] {2, 4, 3}, new char[] {'A', 'B', 'D'})), "turn(243, {A, B, D})");
          show(StaffMachines.lines(machine.turn(new int[] {4, 3, 2}, new char[] {'B', 'C', 'D'})), "turn(432, {B, C, D})");
      - id: commas
        title: Takes the choices as text
        hint: Split the text at its commas, then call your other turn method.
        probe: |
          show(StaffMachines.lines(machine.turn(new int[] {3, 2, 2}, "A,B,C")), "turn(322, \"A,B,C\")");
          show(StaffMachines.lines(machine.turn(new int[] {3, 4, 4}, "a,D,c")), "turn(344, \"a,D,c\")");
      - id: invalid-guess
        title: Refuses an invalid guess
        hint: A guess follows the same rules as an answer.
        probe: |
          int[][] guesses = {{1, 1, 1}, {5, 5, 5}, {0, 2, 3}, {2, 6, 3}, {2, 3, 0}, {2, 3, 6}, {2, 3}, {2, 3, 4, 2}};
          for (int[] guess : guesses)
            show(attempt(() -> { machine.turn(guess, new char[] {'A', 'B', 'C'}); return "accepted"; }),
                "turn(" + Arrays.toString(guess) + ", {A, B, C})");
      - id: unknown-verifier
        title: Refuses a letter that has no verifier
        hint: This machine has verifiers A to D. Test the letter before you use it as an index.
        probe: |
          for (char letter : "DEZ@1".toCharArray())
            show(attempt(() -> { machine.turn(new int[] {2, 3, 4}, new char[] {'A', letter, 'B'}); return "accepted"; }),
                "turn(234, {A, " + letter + ", B})");
      - id: three-choices
        title: Refuses more or fewer than three choices
        probe: |
          char[][] choices = {{'A', 'B', 'C'}, {'A', 'B'}, {'A', 'B', 'C', 'D'}, {}};
          for (char[] letters : choices)
            show(attempt(() -> { machine.turn(new int[] {2, 3, 4}, letters); return "accepted"; }),
                "turn(234, " + Arrays.toString(letters) + ")");
      - id: invalid-text
        title: Applies the same rules to choices given as text
        hidden: true
        probe: |
          for (String letters : List.of("A,B,D", "A,B", "A,B,C,D", "A,B,e"))
            show(attempt(() -> { machine.turn(new int[] {2, 3, 4}, letters); return "accepted"; }), letters);
          show(attempt(() -> machine.turn(new int[] {2, 3, 6}, "A,B,C")), "the guess 236");
      - id: six-verifiers
        title: Works on a larger machine
        hidden: true
        probe: |
          Machine larger = StaffMachines.fromList(new int[] {4, 2, 3}, 6);
          show(StaffMachines.lines(larger.turn(new int[] {4, 4, 4}, new char[] {'A', 'E', 'F'})), "turn(444, {A, E, F})");

  - id: final-guess
    title: finalGuess says whether the code is cracked
    points: 10
    staff-files: [StaffCodes.java, StaffMachines.java]
    limits: { time: 1s }
    checks:
      - id: only-the-answer
        title: Is true for the answer, and for no other code
        weight: 3
        hint: Compare all three digits, in order. On arrays, == and equals do not compare the contents.
        probe: |
          for (String answer : List.of("342", "224"))
            show(StaffCodes.row(guess -> StaffMachines.fromArray(StaffCodes.digits(answer), 4).finalGuess(guess)),
                "finalGuess with answer " + answer);
      - id: invalid-guess
        title: Refuses an invalid guess
        weight: 2
        hidden: true
        probe: |
          int[][] guesses = {{1, 1, 1}, {5, 5, 5}, {0, 4, 2}, {3, 6, 2}, {3, 4, 0}, {3, 4, 6}, {3, 4}, {3, 4, 2, 2}};
          for (int[] guess : guesses) {
            Machine machine = StaffMachines.fromArray(new int[] {3, 4, 2}, 4);
            show(attempt(() -> { machine.finalGuess(guess); return "accepted"; }), Arrays.toString(guess));
          }
