# Five runs and five probes of a short C program, for the benchmark.
id: grades
language: c
files: [grades.c]

rubric:
  - id: letters
    points: 10
    checks:
      - id: program
        run: { stdin: "{{score}}" }
        cases: &scores [score: 90, score: 89, score: 75, score: 50, score: 49]
      - id: function
        probe: show(letter({{score}}));
        cases: *scores
