# Five runs and five probes of a short program, so that the cost of a check shows.
id: words
title: Counting words
language: javascript
files: [words.js]

rubric:
  - id: counts
    points: 10
    checks:
      - id: program
        run: { stdin: "{{text}}" }
        cases: &texts
          - { id: one, text: a }
          - { id: two, text: a b }
          - { id: twice, text: a b a }
          - { id: same, text: b b b }
          - { id: many, text: a b c d e a }
      - id: function
        probe: show(tally("{{text}}".split(" ")));
        cases: *texts
