# A Python console game: probes for its functions, runs for its command line, and dialogues for the game itself.
# Prompts are the student's own, so each step looks only for the text that the handout fixes.
# On each line, one check is strict about that text and the others are not, so a slip of format costs one check.
# A dialogue may stop in mid-game: the program must have ended only where the reference has.
id: turing-game
title: "Turing Machine: the game"
language: python
version: "3.10"
files: [game.py]
total: 50
limits: { time: 1s }
definitions-only: true # probes can import a file that starts its game at the top level

rubric:
  - id: parse-code
    title: parse_code reads a code
    points: 4
    setup: from game import parse_code
    checks:
      - id: valid
        title: Returns the digits
        hint: Return a new list of three numbers each time.
        probe: |
          for text in [a + b + c for a in "12345" for b in "12345" for c in "12345"]:
              show(parse_code(text), f"parse_code({text!r})")
        tried: parse_code of each of the 125 codes
      - id: invalid
        title: Raises ValueError for anything else
        requires: valid
        tried: parse_code of text that is no code, and then of one that is
        probe: |
          for text in "041 201 240 641 261 246 460 999 2x1 2x6 24 2411 -41 +41 2_1 0241".split() + ["", " 41", "241 ", "241"]:
              show(attempt(lambda: parse_code(text)), f"parse_code({text!r})")

  - id: verifiers
    title: check follows each verifier
    points: 12
    limits: { time: 3s, output: 16MB } # room for a debugging line in each of 15,625 calls
    setup: |
      from game import check

      CODES = [(a, b, c) for a in range(1, 6) for b in range(1, 6) for c in range(1, 6)]

      def row(letter, answer):
          return "".join("T" if check(letter, list(guess), list(answer)) else "F" for guess in CODES)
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
    checks:
      - id: letter
        title: Verifier {{id}}
        weight: 5
        hint: [{ when: wrong-output, text: "{{hint}}" }]
        probe: |
          for answer in CODES:
              show(row("{{id}}", answer), "answer " + "".join(map(str, answer)))
        cases: # one check for each row
          - { id: A, hint: A second digit of exactly 3 is a category of its own. }
          - { id: B, hint: Only how many 1s there are matters. }
          - { id: C, hint: Equal digits are a category of their own. }
          - { id: D, hint: Three of a kind is not a pair. }
      - id: no-side-effects
        title: Returns True or False, and changes neither list
        weight: 4
        tried: check of the same two lists with each letter in turn
        hint: The game goes on using both lists. If you sort, sort a copy.
        probe: |
          results = set()
          for guess, answer in [([4, 1, 2], [3, 5, 1]), ([5, 1, 1], [5, 1, 1]), ([2, 2, 1], [1, 4, 3])]:
              for letter in "DCBA":
                  call = f"check({letter!r}, {guess}, {answer})"
                  results.add(repr(check(letter, guess, answer)))
                  show([guess, answer], f"the two lists after {call}")
          show(sorted(results), "the different results of twelve calls")

  # The game is built on those two functions, whose mistakes have been paid for. So from here on, a check that fails is
  # tried again with the reference's. `hidden` keeps them out of the students' bundle.
  - id: arguments
    title: Takes the secret from the command line
    points: 4
    staff-files: &staff-functions [{ file: staff_functions.txt, from: game.py, hidden: true }]
    preload: &stand-in { from: stand_in.py }
    checks:
      - id: valid
        title: Starts with a valid code
        weight: 2
        run: { args: ["515"], stdin: "final 515\n" }
        expect: { stdout: { pattern: '\S', description: the list of verifiers }, exit: 0 }
      - id: invalid
        title: Refuses the code {{id}}
        requires: valid
        cases: [id: "246", id: 2x6]
        run: { args: ["{{id}}"] }
        expect: &refused { stdout: "", stderr: { pattern: '\S', description: a message }, exit: 2 }
        hint: &refusing Test sys.argv before you print anything. Use print(..., file=sys.stderr) and sys.exit(2).
      - id: none
        title: Refuses to start without a code
        weight: 2
        requires: valid
        run: { args: [] }
        expect: *refused
        hint: *refusing
      - id: two
        title: Refuses a second argument
        weight: 2
        requires: valid
        hidden: true
        run: { args: ["241", "241"] }
        expect: *refused

  - id: list
    title: Lists the verifiers
    points: 4
    staff-files: *staff-functions
    preload: *stand-in
    checks:
      - id: at-the-start
        title: When the game starts, and in the handout's words
        dialogue:
          args: ["241"]
          steps:
            - expect: &verifiers |-
                Verifiers:
                A) Compares the 2nd digit to the value '3' (is it < 3, = 3 or > 3?)
                B) Number of 1s in the code
                C) Checks the 1st digit compared to the 2nd (ie x<y, x=y or x>y)
                D) If there is a number present exactly twice
            - send: list
            - expect:
                any-of: # a reply that is too short to be a list is for the next check
                  - contains: *verifiers
                  - { pattern: '\A(.*\n){0,3}.*\z', description: no list at all }
      - id: on-request
        title: After each list command
        dialogue:
          args: ["241"]
          steps:
            - send: list
            - expect: &any-list { pattern: '(?is)\bA\b.*\bB\b.*\bC\b.*twice|compares.*checks', description: the four verifiers }
            - expect: { not: Invalid input }
            - send: list
            - expect: *any-list

  - id: turns
    title: Answers each turn
    points: 8
    staff-files: *staff-functions
    preload: *stand-in
    checks:
      - id: layout
        title: Has the handout's layout
        hint: Print true and false in small letters, and only this turn's results.
        dialogue:
          args: ["241"]
          steps:
            - send: turn 452 A,B,C
            - expect:
                pattern: 'Results for guess 452: *\nA\) (true|false) *\nB\) (true|false) *\nC\) (true|false)'
                description: '"Results for guess 452:", and then a line such as "A) true" for each of A, B and C'
            - send: turn 133 B,C,D
            - expect:
                pattern: 'Results for guess 133: *\nB\) (true|false) *\nC\) (true|false) *\nD\) (true|false)'
                description: '"Results for guess 133:", and then a line such as "B) true" for each of B, C and D'
      - id: one-turn
        title: Reports three results
        dialogue:
          args: ["241"]
          steps:
            - send: turn 452 A,B,C
            - expect: { pattern: '(?i)A\W+true\W+B\W+false\W+C\W+true', description: "A) true, B) false and C) true" }
      - id: any-order
        title: Prints the letters in capitals, sorted
        hint: Change the letters to capitals before you sort them.
        dialogue:
          args: ["241"]
          steps:
            - send: turn 154 D,a,b
            - expect: { pattern: 'A\W+(?i:true)\W+B\W+(?i:true)\W+D\W+(?i:true)', description: "A) true, B) true and D) true" }
      - id: several-turns
        title: Plays on, with any secret, and even after a turn that names it
        hidden: true
        dialogue:
          args: ["524"]
          steps:
            - send: turn 412 A,B,C
            - expect: { pattern: '(?i)A\W+true\W+B\W+false\W+C\W+true', description: "A) true, B) false and C) true" }
            - expect: { not: Invalid input }
            - send: turn 524 B,C,D
            - expect: { pattern: '(?i)B\W+true\W+C\W+true\W+D\W+true', description: "B) true, C) true and D) true" }
            - send: turn 242 B,C,D
            - expect: { pattern: '(?i)B\W+true\W+C\W+false\W+D\W+false', description: "B) true, C) false and D) false" }
            - send: turn 242 A,C,D
            - expect: { pattern: '(?i)A\W+false\W+C\W+false\W+D\W+false', description: "A) false, C) false and D) false" }

  - id: bad-input
    title: Refuses invalid input, and asks again
    points: 8
    staff-files: *staff-functions
    preload: *stand-in
    checks:
      - id: refuses
        title: Refuses {{what}}
        hint: Test the whole command before you print any result, then go back for another.
        dialogue:
          args: ["241"]
          steps:
            - send: "{{line}}"
            - expect: &refusal { pattern: '(?i)invalid|input', description: '"Invalid input"' }
            - expect: &no-results { not: &results { pattern: 'Results for guess|(?i)\b[A-D]\W+(true|false)', description: results } }
            - send: turn 452 A,B,C # a game that refuses everything earns nothing
            - expect: *results
        cases:
          - { id: empty, what: an empty line, line: "" }
          - { id: command, what: an unknown command, line: "spin 452 A,B,C" }
          - { id: guess, what: an invalid guess, line: "turn 460 A,B,C" }
          - { id: final, what: an invalid final guess, line: final 24 }
          - { id: letter, what: an unknown letter, line: "turn 452 A,B,E" }
          - { id: repeat, what: a repeated letter, line: "turn 452 A,B,a" }
          - { id: two-letters, what: two letters, line: "turn 452 A,B" }
      - id: message
        title: Says "Invalid input" in those words, time after time
        dialogue:
          args: ["241"]
          steps:
            - send: spin
            - expect: Invalid input
            - send: turn 460 A,B,C
            - expect: &said { any-of: [contains: Invalid input, *results] } # results have been charged above
            - send: turn 452 A,B,E
            - expect: *said
            - send: turn 452 A,B,a
            - expect: *said
            - send: turn 452 A,B
            - expect: *said
      - id: too-much
        title: Refuses a letter or a word too many or too few
        hidden: true
        dialogue:
          args: ["241"]
          steps: [
            send: "turn 452 A,B,C", expect: *results,
            send: "turn 452", expect: *refusal, expect: *no-results,
            send: "turn 452 A,B,C,D", expect: *refusal, expect: *no-results,
            send: "turn 452 A,B,C,C", expect: *refusal, expect: *no-results,
            send: "turn 452 AB,C,D", expect: *refusal, expect: *no-results,
            send: "turn 452 A,B,", expect: *refusal, expect: *no-results,
            send: "turn 452 A,B,C now", expect: *refusal, expect: *no-results,
            send: turn, expect: *refusal,
            send: final, expect: *refusal,
            send: final 241 now, expect: *refusal,
            send: list all, expect: *refusal,
            send: "turn 452 A,B,C", expect: *results]
      - id: end-of-input
        title: Stops quietly when the input ends
        hint: [{ mentions: EOFError, text: "At the end of input, input() raises EOFError. Catch it, and stop." }]
        run: { args: ["241"], stdin: "turn 452 A,B,C\n" }
        expect: { stdout: *results, stderr: { not: { contains: Traceback } }, exit: 0 }

  - id: final-guess
    title: Ends on the final guess
    points: 6
    staff-files: *staff-functions
    preload: *stand-in
    checks:
      - id: right
        title: A right guess wins
        weight: 3
        dialogue:
          args: ["241"]
          steps: [send: final 241, expect: "Correct! Turns taken: 0", expect: { not: Wrong! }]
        expect: { exit: 0 }
      - id: wrong
        title: A wrong guess loses, and shows the secret
        weight: 3
        hint: [{ when: waits-for-input, text: There is no second chance. The game ends after a wrong guess too. }]
        dialogue:
          args: ["241"]
          steps: [send: final 214, expect: Wrong! The code was 241, expect: { not: Correct! }]
        expect: { exit: 0 }
      - id: near-miss
        title: The guess {{id}} loses against 524
        hidden: true
        cases: [id: "424", id: "514", id: "523"]
        run: { args: ["524"], stdin: "turn 524 A,B,C\nfinal {{id}}\n" }
        expect: { stdout: { pattern: '(?i)wrong|code was', description: '"Wrong!"' } }
      - id: turn-count
        title: Counts every valid turn, and nothing else
        weight: 3
        hidden: true
        run:
          args: ["524"]
          stdin: |
            turn 412 A,B,C
            list
            turn 999 A,B,C
            turn 412 A,B,C
            turn 412 A,B
            final 52
            turn 524 B,C,D
            final 524
        expect: { stdout: { pattern: '(?i)(correct|taken)\D*[^\d-]3\b', description: "\"Correct! Turns taken: 3\"" } }

  - id: design
    title: Is built from functions
    points: 4
    checks:
      - id: functions
        title: Defines parse_code, check and main
        structure: [members: [parse_code, check, main]]
      - id: shape
        title: Calls parse_code and check, and has no global statement
        hint: [{ mentions: global, text: "Pass values to functions, and return the results." }]
        source:
          must: [calls: parse_code, calls: check]
          must-not: [uses: global]
