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
    staff-files: [StaffCodes.java, StaffPairs.java]
    # One row for each answer keeps the golden small. A probe is all or nothing, so `return false` earns nothing.
    setup: &every-pair |
      void showEveryPair(StaffPairs.Comparison verifier) throws Throwable {
        StaffPairs pairs = new StaffPairs(verifier);
        for (String answer : StaffCodes.ALL) show(pairs.row(answer), "answer " + answer);
        show(pairs.keptTheCodes(), "whether check leaves your machine's guess and answer as they were");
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
    staff-files: [StaffCodes.java, StaffPairs.java]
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
    staff-files: [StaffCodes.java, StaffPairs.java]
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
    staff-files: [StaffCodes.java, StaffPairs.java]
    setup: *every-pair
    checks:
      - id: check
        title: check is right for every guess and answer
        weight: 4
        hint: Any digit from 1 to 5 can make a pair, and three of a kind is not one. If you sort, sort a copy.
        probe: showEveryPair(new Verifier21()::check);
      - id: description
        title: toString gives the description
        probe: show(new Verifier21().toString());
        compare: { ignore-whitespace: true }

  # From here on, machines hold the staff's verifiers. Each probe of a rule tries good input as well as bad, so
  # neither accepting everything nor refusing everything earns a point.
  - id: constructors
    title: Both constructors keep a valid answer, and refuse any other
    points: 10
    staff-files: &machines [StaffCodes.java, StaffMachines.java, StaffFields.java, StaffLayout.java]
    hint: >-
      An answer has exactly three digits, each from 1 to 5. Throw IncorrectDataException for any other. Keep a valid
      one, and the verifiers, in fields that are not static.
    checks:
      - id: digits
        title: The constructor that takes the {{id}} keeps digits from 1 to 5, and refuses others
        cases: [id: array, id: list]
        probe: |
          int[][] answers = {{1, 1, 1}, {0, 2, 3}, {2, 0, 3}, {2, 3, 0}, {6, 2, 3}, {2, 6, 3}, {2, 3, 6}, {2, -1, 3}, {5, 5, 5}};
          for (int[] answer : answers)
            show(attempt(() -> StaffMachines.outcome(code -> new Machine(code, StaffMachines.{{id}}(4)), answer)),
                "new Machine(" + Arrays.toString(answer) + ", verifiers)");
      - id: length
        title: The constructor that takes the {{id}} refuses too few or too many digits
        cases: [id: array, id: list]
        probe: |
          for (int[] answer : new int[][] {{2, 3, 4}, {2, 3}, {2, 3, 4, 2}, {}, {4, 3, 2}})
            show(attempt(() -> { new Machine(answer, StaffMachines.{{id}}(4)); return "accepted"; }),
                "new Machine(" + Arrays.toString(answer) + ", verifiers)");

  # On the next two lines, only `layout` is strict about the layout, so a slip there costs that one check.
  - id: to-string
    title: toString lists the verifiers
    points: 10
    staff-files: *machines
    hint: 'Return "Verifiers:", then one line for each verifier that the machine was given, lettered from A.'
    checks:
      - id: layout
        title: Has the handout's layout
        probe: |
          for (String answer : List.of("342", "515"))
            show(StaffLayout.lines(StaffMachines.fromArray(StaffCodes.digits(answer), 4).toString()),
                "the lines of toString() for a machine with answer " + answer);
      - id: four
        title: A machine with four verifiers
        weight: 2
        probe: show(StaffLayout.listing(StaffMachines.fromArray(new int[] {3, 4, 2}, 4).toString()), "the lines of toString()");
      - id: more
        title: Machines of other sizes, asked more than once
        weight: 2
        hidden: true
        probe: |
          show(StaffLayout.listing(StaffMachines.fromArray(new int[] {3, 4, 2}, 5).toString()), "5 verifiers");
          for (int count : new int[] {6, 3}) {
            Machine machine = StaffMachines.fromList(new int[] {3, 4, 2}, count);
            for (String call : List.of("first", "second"))
              show(StaffLayout.listing(machine.toString()), "the " + call + " toString() with " + count + " verifiers");
          }

  - id: turn
    title: turn reports what the chosen verifiers say
    points: 20
    staff-files: *machines
    setup: |
      Machine newMachine() throws Exception { return StaffMachines.fromArray(new int[] {3, 4, 2}, 4); }

      void showTurn(Machine machine, String guess, String letters) throws Throwable {
        String result = machine.turn(StaffCodes.digits(guess), letters.toCharArray());
        show(StaffLayout.results(result, guess, letters), "turn(" + guess + ", " + Arrays.toString(letters.toCharArray()) + ")");
      }

      void showOutcome(Machine machine, int[] guess, String letters) {
        show(attempt(() -> { machine.turn(guess.clone(), letters.toCharArray()); return "accepted"; }),
            "turn(" + Arrays.toString(guess) + ", " + Arrays.toString(letters.toCharArray()) + ")");
      }
    checks:
      - id: layout
        title: Has the handout's layout
        hint: Start with a line such as "Results for guess 122:", and go on with lines such as "A) true".
        probe: |
          for (String guess : List.of("322", "145"))
            show(StaffLayout.form(newMachine().turn(StaffCodes.digits(guess), new char[] {'A', 'B', 'C'})),
                "turn(" + guess + ", [A, B, C])");
      - id: results
        title: Reports three results
        hint: Here the answer is 342, and A, B and C each compare one digit.
        probe: |
          for (String guess : List.of("322", "145"))
            showTurn(newMachine(), guess, "ABC");
      - id: any-order
        title: Prints the choices in capitals, sorted
        hint: Change the letters to capitals before you sort them, since 'a' sorts after 'D'.
        probe: |
          for (String letters : List.of("aCb", "Bac", "bcA", "CAb", "cBa", "aDc"))
            showTurn(newMachine(), "344", letters);
      - id: guess-first
        title: Gives each verifier the guess first and the answer second
        hint: Call check(guess, answer). Here the answer is 342, and D says whether the guess starts with a lower digit.
        probe: |
          showTurn(newMachine(), "243", "ABD");
          showTurn(newMachine(), "432", "BCD");
      - id: commas
        title: Takes the choices as text
        hint: Split the text at its commas, then call your other turn method.
        probe: |
          Machine machine = newMachine();
          for (String text : List.of("A,B,C", StaffLayout.sortsArrays() ? "a,D,c" : "A,C,D"))
            show(StaffLayout.results(machine.turn(new int[] {3, 4, 4}, text), "344", text), "turn(344, \"" + text + "\")");
      - id: invalid-guess
        title: Refuses an invalid guess
        hint: A guess follows the same rules as an answer.
        probe: |
          int[][] guesses = {{1, 1, 1}, {0, 2, 3}, {2, 0, 3}, {2, 3, 0}, {6, 2, 3}, {2, 6, 3}, {2, 3, 6}, {2, -1, 3},
              {2, 3}, {2, 3, 4, 2}, {}, {5, 5, 5}};
          for (int[] guess : guesses) showOutcome(newMachine(), guess, "ABC");
      - id: unknown-verifier
        title: Refuses a letter that has no verifier
        hint: This machine has verifiers A to D. Test each letter before you use it as an index.
        probe: |
          for (String letters : List.of("ADB", "AEB", "EAB", "ABe", "AZB", "A@B", "A1B", "BCD"))
            showOutcome(newMachine(), new int[] {2, 3, 4}, letters);
      - id: three-choices
        title: Refuses more or fewer than three choices
        probe: |
          for (String letters : List.of("ABC", "AB", "ABCD", "A", "", "BCD"))
            showOutcome(newMachine(), new int[] {2, 3, 4}, letters);
      - id: invalid-text
        title: Applies the same rules to choices given as text
        hidden: true
        probe: |
          for (String letters : List.of("A,B,D", "A,B", "A,B,C,D", "A,B,e", "B,C,D"))
            show(attempt(() -> { newMachine().turn(new int[] {2, 3, 4}, letters); return "accepted"; }), letters);
          show(attempt(() -> newMachine().turn(new int[] {2, 3, 6}, "A,B,C")), "the guess 236");
      - id: six-verifiers
        title: Works turn after turn, on machines of other sizes
        hidden: true
        probe: |
          showTurn(StaffMachines.fromArray(new int[] {1, 5, 5}, 3), "125", "ABC");
          Machine larger = StaffMachines.fromList(new int[] {4, 2, 3}, 6);
          for (String guess : List.of("444", "423", "423", "125")) {
            for (String letters : List.of("AEF", "ABC", "BCE")) showTurn(larger, guess, letters);
            attempt(() -> larger.turn(new int[] {1, 2, 3}, "ABZ".toCharArray())); // A refused turn leaves no trace.
            attempt(() -> larger.turn(new int[] {1, 2, 9}, "ABC".toCharArray()));
          }

  - id: final-guess
    title: finalGuess says whether the code is cracked
    points: 10
    staff-files: *machines
    limits: { time: 1s }
    checks:
      - id: only-the-answer
        title: Is true for the answer, and for no other code
        weight: 3
        hint: Compare all three digits, in order, afresh in each call. On arrays, == and equals do not compare the contents.
        probe: |
          for (String answer : List.of("342", "224", "515", "111")) {
            int[] code = StaffCodes.digits(answer);
            Machine machine = answer.equals("515") ? StaffMachines.fromList(code, 4) : StaffMachines.fromArray(code, 4);
            show(StaffCodes.row(guess -> machine.finalGuess(guess)), "finalGuess, asked of one machine with answer " + answer);
          }
      - id: invalid-guess
        title: Refuses an invalid guess
        weight: 2
        hidden: true
        probe: |
          Machine machine = StaffMachines.fromArray(new int[] {3, 4, 2}, 4);
          int[][] guesses = {{1, 1, 1}, {0, 4, 2}, {6, 4, 2}, {3, 0, 2}, {3, 6, 2}, {3, 4, 0}, {3, 4, 6}, {1, 1, 9},
              {3, 4}, {3, 4, 2, 2}, {}, {5, 5, 5}};
          for (int[] guess : guesses)
            show(attempt(() -> { machine.finalGuess(guess); return "accepted"; }), Arrays.toString(guess));
