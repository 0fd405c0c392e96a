# A TypeScript assignment: probes, a node:test suite for asynchronous code, a dialogue, and a check of types.
id: poll
title: A class poll
language: typescript
files: [poll.ts, main.ts] # a probe sees the top-level names of the first, exported or not
definitions-only: true # a student's own trial calls are left out
total: 20

rubric:
  - id: tally
    title: tally counts the ballots
    points: 6
    checks:
      - id: counts
        title: Counts each name
        hint: Return a Map, and start with an empty one at each call.
        probe: |
          show(tally(["ada", "bo", "ada", "ada"]));
          show(tally(["bo"]));
      - id: tidies
        title: Ignores letter case, and spaces at the ends
        probe: show(tally(["Ada", " ada ", "MARY ANN"]));
      - id: odd-ballots
        title: Passes over blank ballots, and takes any word for a name
        hidden: true
        probe: show(tally(["", "constructor", "  ", "7"]));

  - id: winner
    title: winner names the one with most votes
    points: 4
    # Its input is made here, so a mistake in tally costs nothing on this line.
    setup: "const votes = (counts: object) => new Map(Object.entries(counts));"
    checks:
      - id: most
        title: Finds the most votes, wherever they stand
        probe: |
          show(winner(votes({ ada: 1 })), "ada has 1");
          show(winner(votes({ ada: 10, bo: 9 })), "ada has 10, bo 9");
          show(winner(votes({ ada: 2, bo: 2, cy: 3 })), "ada has 2, bo 2, cy 3");
      - id: none
        title: Gives undefined for a tie, or for no votes
        requires: most # a function that does nothing also gives undefined
        probe: |
          show(winner(votes({ ada: 2, bo: 1, cy: 2 })), "ada has 2, bo 1, cy 2");
          show(winner(votes({})), "nobody has a vote");

  - id: collect
    title: collect gathers the ballots from the stations
    points: 4
    checks:
      - id: tests
        title: Passes the tests in collect.test.ts
        partial: true # each test earns its share
        suite: collect.test.ts

  - id: program
    title: Takes votes, and announces the result
    points: 4
    main: main.ts
    # A check that fails is tried again with the reference's poll.ts, whose mistakes have been paid for above.
    staff-files: [{ file: poll.ts, hidden: true }]
    checks:
      - id: asks
        title: Asks for each vote, and names the winner
        dialogue:
          - expect: &prompt { pattern: vote, ignore-case: true }
          - send: bo
          - expect: *prompt
          - send: ada
          - expect: *prompt
          - send: ada
          - expect: *prompt
          - send: ""
          - expect: "Winner: ada"
      - id: tie
        title: Says when there is no winner
        run: { stdin: "ada\nbo\n\n" }
        expect: { stdout: { contains: No winner }, exit: 0 }

  - id: types
    title: The types are right
    points: 2
    checks:
      - id: strict
        title: Has no type error, and exports the handout's types
        requires: tally/counts # the starter has the right types too
        staff-files: [uses.ts] # calls that the types must allow, and calls that they must refuse
        build: {}
