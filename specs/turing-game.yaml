# A Python console game: probes for its functions, runs for its command line, and dialogues for the game itself.
# Prompts are the student's own, so each step looks only for the text that the handout fixes.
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
        hint: Return a list of numbers, not of characters.
        probe: |
          show(parse_code("241"))
          show(parse_code("355"))
        expect: { values: [[2, 4, 1], [3, 5, 5]] }
      - id: invalid
        title: Raises ValueError for anything else
        requires: valid
        probe: |
          for text in ["240", "641", "2x1", "24", "2411", "", " 41", "-41", "0241"]:
              show(attempt(lambda: parse_code(text)), f"parse_code({text!r})")

  - id: verifiers
    title: check follows each verifier
    points: 12
    setup: |
      from game import check

      def row(letter, answer):
          digits = range(1, 6)
          guesses = [(a, b, c) for a in digits for b in digits for c in digits]
          return "".join("T" if check(letter, list(guess), list(map(int, answer))) else "F" for guess in guesses)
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
        hint: "{{hint}}"
        probe: |
          for answer in ["241", "111", "335", "524", "131", "555"]:
              show(row("{{id}}", answer), f"answer {answer}")
        cases: # one check for each row
          - { id: A, hint: A second digit of exactly 3 is a category of its own. }
          - { id: B, hint: Only how many 1s there are matters. }
          - { id: C, hint: Equal digits are a category of their own. }
          - { id: D, hint: Three of a kind is not a pair. }

  - id: arguments
    title: Takes the secret from the command line
    points: 4
    hint: Test sys.argv before you print anything. Use print(..., file=sys.stderr) and sys.exit(2).
    checks:
      - id: valid
        title: Starts with a valid code
        run: { args: ["515"], stdin: "final 515\n" }
        expect: { stdout: { pattern: '\S' }, exit: 0 }
      - id: invalid
        title: Refuses an invalid code
        requires: valid
        run: { args: ["246"] }
        expect: &refused { stdout: "", stderr: { pattern: '\S' }, exit: 2 }
      - id: none
        title: Refuses to start without a code
        requires: valid
        run: { args: [] }
        expect: *refused
      - id: two
        title: Refuses a second argument
        requires: valid
        hidden: true
        run: { args: ["241", "241"] }
        expect: *refused

  - id: list
    title: Lists the verifiers
    points: 4
    checks:
      - id: at-the-start
        title: When the game starts
        dialogue:
          args: ["241"]
          steps:
            - expect: &verifiers |-
                Verifiers:
                A) Compares the 2nd digit to the value '3' (is it < 3, = 3 or > 3?)
                B) Number of 1s in the code
                C) Checks the 1st digit compared to the 2nd (ie x<y, x=y or x>y)
                D) If there is a number present exactly twice
      - id: on-request
        title: After the list command
        dialogue:
          args: ["241"]
          steps: [send: list, expect: *verifiers, expect: { not: Invalid input }]

  - id: turns
    title: Answers each turn
    points: 8
    checks:
      - id: one-turn
        title: Reports three results
        weight: 2
        hint: Print true and false in small letters.
        dialogue:
          args: ["241"]
          steps:
            - send: turn 452 A,B,C
            - expect: "Results for guess 452:\nA) true\nB) false\nC) true"
      - id: any-order
        title: Prints the letters in capitals, sorted
        hint: Change the letters to capitals before you sort them.
        dialogue:
          args: ["241"]
          steps:
            - send: turn 154 D,a,b
            - expect: "Results for guess 154:\nA) true\nB) true\nD) true"
      - id: several-turns
        title: Plays on, with any secret
        hidden: true
        dialogue:
          args: ["524"]
          steps:
            - send: turn 412 A,B,C
            - expect: "Results for guess 412:\nA) true\nB) false\nC) true"
            - send: turn 242 B,C,D
            - expect: "Results for guess 242:\nB) true\nC) false\nD) false"

  - id: bad-input
    title: Refuses invalid input, and asks again
    points: 8
    checks:
      - id: refuses
        title: Refuses {{what}}
        hint: Test the whole command before you print any result, then go back for another.
        dialogue:
          args: ["241"]
          steps:
            - send: "{{line}}"
            - expect: Invalid input
            - expect: { not: Results for guess }
            - send: turn 452 A,B,C # a game that refuses everything earns nothing
            - expect: Results for guess
        cases:
          - { id: empty, what: an empty line, line: "" }
          - { id: command, what: an unknown command, line: "spin 452 A,B,C" }
          - { id: guess, what: an invalid guess, line: "turn 460 A,B,C" }
          - { id: final, what: an invalid final guess, line: final 24 }
          - { id: no-letters, what: a turn with no letters, line: turn 452 }
          - { id: letter, what: an unknown letter, line: "turn 452 A,B,E" }
          - { id: repeat, what: a repeated letter, line: "turn 452 A,B,a" }
          - { id: two-letters, what: two letters, line: "turn 452 A,B" }
      - id: too-much
        title: Refuses a letter or a word too many
        hidden: true
        dialogue:
          args: ["241"]
          steps:
            - send: turn 452 A,B,C,D
            - expect: Invalid input
            - send: turn 452 A,B,C,C
            - expect: Invalid input
            - send: final 241 now
            - expect: Invalid input
            - send: turn 452 A,B,C
            - expect: Results for guess
      - id: end-of-input
        title: Stops quietly when the input ends
        hint: At the end of input, input() raises EOFError.
        run: { args: ["241"], stdin: "turn 452 A,B,C\n" }
        expect: { stdout: { contains: Results for guess }, stderr: { not: { contains: Traceback } }, exit: 0 }

  - id: final-guess
    title: Ends on the final guess
    points: 6
    checks:
      - id: right
        title: A right guess wins
        dialogue:
          args: ["241"]
          steps: [send: final 241, expect: { pattern: 'Correct! Turns taken: 0\b' }, expect: { not: Wrong! }]
        expect: { exit: 0 }
      - id: wrong
        title: A wrong guess loses, and shows the secret
        hint: There is no second chance. The game ends after a wrong guess too.
        dialogue:
          args: ["241"]
          steps: [send: final 214, expect: Wrong! The code was 241, expect: { not: Correct! }]
        expect: { exit: 0 }
      - id: turn-count
        title: Counts only valid turns
        hidden: true
        run: { args: ["524"], stdin: "turn 412 A,B,C\nlist\nturn 999 A,B,C\nturn 242 B,C,D\nfinal 524\n" }
        expect: { stdout: { pattern: 'Correct! Turns taken: 2\b' } }

  - id: design
    title: Is built from functions
    points: 4
    checks:
      - id: functions
        title: Defines parse_code, check and main
        structure: [members: [parse_code, check, main]]
      - id: shape
        title: Calls parse_code and check, and has no global statement
        hint: Pass values to functions, and return the results.
        source:
          must: [calls: parse_code, calls: check]
          must-not: [uses: global]
