# A C assignment: a Makefile, a function under the sanitizers, a folder of inputs, and generated ones.
id: brackets
title: Matching brackets
language: c
version: c11
files: [main.c, brackets.c]
optional-files: [Makefile]
staff-files: [brackets.h] # replaces the student's copy
sanitize: true # a stray read or write fails the check, even if the answer is right
total: 30
limits: { time: 1s }

rubric:
  - id: build
    title: make builds the program
    points: 3
    checks:
      - id: make
        title: make writes brackets
        hint:
          - { mentions: missing separator, text: "In a Makefile, each command starts with a tab, not with spaces." }
          - { when: [missing, build-failed], text: The first rule of the Makefile must build a program called brackets. }
        build: { command: [make], makes: brackets }

  - id: first-error
    title: first_error finds the bracket at fault
    points: 12
    setup: '#include "brackets.h"'
    checks:
      # Each row has a good text and a bad one, so that no constant answer earns anything.
      - id: finds
        title: Finds {{what}}
        probe: |
          show(first_error("{{good}}"));
          show(first_error("{{bad}}"));
        cases:
          - { id: surplus, what: a closing bracket with nothing open, good: "(a)", bad: "(a))" }
          - { id: first, what: a closing bracket at the very start, good: "", bad: "][" }
          - { id: wrong-kind, what: a bracket of the wrong kind, good: "[x]{y}", bad: "[x]{y)" }
          - { id: crossed, what: brackets that cross, good: "{[()]}", bad: "{[(])}" }
          - { id: unclosed, what: the last bracket left open, good: "a < b", bad: "{ f(x, [y]" }
      - id: deep
        title: Copes with long texts, and with any short text after any other
        hidden: true
        probe: |
          char text[MAX_LENGTH + 2] = "";
          for (int at = 0; at < MAX_LENGTH; at++) text[at] = '[';
          show(first_error(text), "1000 opening brackets");
          for (int at = MAX_LENGTH / 2; at < MAX_LENGTH; at++) text[at] = ']';
          show(first_error(text), "500 opening brackets, then 500 closing ones");
          text[MAX_LENGTH] = '\n';
          show(first_error(text), "the same, and a newline");
          show(first_error("x(\n"), "an open bracket, and a newline");
          show(first_error("'(' \"[\" \\{ <é> %s }])"), "quotes, a backslash and an accent");
          show(first_error("({[({[({[({[x]})]})]})]})(["), "all three kinds, twelve deep");
          const char *after[] = {"([)", "()", "([{", "]", "(a))", "", "{(]", ")"};
          for (int index = 0; index < 8; index++) show(first_error(after[index]), after[index]);
          // All 2,401 texts of four characters, 49 to a row. Each result is one digit: the index plus 1.
          const char *marks = "()[]{}a";
          for (int start = 0; start < 49; start++) {
            char row[50] = "", label[] = {marks[start / 7], marks[start % 7], '.', '.', 0};
            for (int end = 0; end < 49; end++)
              row[end] = '1' + first_error((char[]){label[0], label[1], marks[end / 7], marks[end % 7], 0});
            show(row, label);
          }

  # main.c is built on first_error, whose mistakes have been paid for. So on the next three lines, a check that fails is
  # tried again with the reference's brackets.c, which `hidden` keeps out of the students' bundle.
  - id: report
    title: Reports on each line of input
    points: 8
    staff-files: &staff-function [{ file: brackets.c, hidden: true }]
    # Only the first check is strict about the wording, so a slip there costs that one check.
    compare: &numbers-and-brackets { ignore: '[^0-9()\[\]{}]' }
    checks:
      - id: wording
        title: Uses the handout's words
        run: { stdin: "(a)\n(b]\n{c\n" }
        expect:
          stdout:
            pattern: '\Aline \d+: ok *(\nline \d+: unmatched . at column \d+ *){2}\s*\z'
            description: 'just one line like "line N: ok", and two like "line N: unmatched B at column C"'
      - id: file
        hint: [{ when: wrong-output, text: "Lines and columns count from 1, and each line is judged by itself." }]
        run:
        cases: { folder: reports } # one check for each .in file
      - id: long-line
        title: Reads long lines whole, short ones after them, and a last line with no newline
        hidden: true
        run: { stdin: { from: long-line.txt } }

  - id: status
    title: Sets the exit status
    points: 4
    staff-files: *staff-function
    checks:
      - id: balanced
        title: 0 when every line is balanced
        run: { stdin: "(a)\n[b]\n" }
        expect: { exit: 0, stdout: &a-report { pattern: '\S', description: a report } }
      - id: empty
        title: 0 when there is no input at all
        requires: balanced # a program that does nothing also exits with 0
        run: { stdin: "" }
        expect: { exit: 0 }
      - id: unbalanced
        title: 1 when any line is not balanced
        weight: 2
        hint: The status is 1 however many lines are wrong, and a good line after them does not make up for it.
        run: { stdin: "a)\n[b]\n{c\n}\n[d]\n" }
        expect: { exit: 1, stdout: *a-report }
      - id: usage
        title: 2 and a message when given {{what}}
        weight: 2
        requires: balanced
        cases: [{ id: one, what: an argument, args: [notes.txt] }, { id: two, what: two arguments, args: [a.txt, b.txt] }]
        run: { args: ["{{args}}"] }
        expect: { exit: 2, stdout: "", stderr: { pattern: '\S', description: a message } }

  - id: generated
    title: Is right on generated lines
    points: 3
    staff-files: *staff-function
    compare: *numbers-and-brackets
    checks:
      - id: lines
        title: Twenty inputs, from short to long
        run: { stdin: "{{text}}" }
        generate: { script: brackets.ts, count: 20 } # feedback shows the shortest that fails

  - id: unsafe-input
    title: Reads input safely
    points: 2
    deduction: true
    checks:
      - id: no-scanf
        title: Calls neither gets nor scanf
        hint: fgets and getchar cannot write past the end of your buffer.
        source: { must-not: [calls: gets, calls: scanf] }
