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
        hint: The first rule of the Makefile must build a program called brackets. Its command starts with a tab.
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
        title: Copes with the longest line
        hidden: true
        probe: |
          char text[MAX_LENGTH + 1] = "";
          for (int at = 0; at < MAX_LENGTH; at++) text[at] = '[';
          show(first_error(text), "1000 opening brackets");
          for (int at = MAX_LENGTH / 2; at < MAX_LENGTH; at++) text[at] = ']';
          show(first_error(text), "500 opening brackets, then 500 closing ones");

  - id: report
    title: Reports on each line of input
    points: 8
    hint: Lines and columns count from 1, and each line is judged by itself.
    checks:
      - id: file
        run:
        cases: { folder: reports } # one check for each .in file
      - id: long-line
        title: Reads the longest line whole, and a last line with no newline
        hidden: true
        run: { stdin: { from: long-line.txt } }

  - id: status
    title: Sets the exit status
    points: 4
    checks:
      - id: balanced
        title: 0 when every line is balanced
        requires: unbalanced # a program that does nothing also exits with 0
        run: { stdin: "(a)\n[b]\n" }
        expect: { exit: 0 }
      - id: unbalanced
        title: 1 when any line is not
        hint: A good line after a bad one does not make up for it.
        run: { stdin: "a)\n[b]\n" }
        expect: { exit: 1, stdout: { pattern: '\S' } }
      - id: usage
        title: 2 and a message when given an argument
        weight: 2
        requires: unbalanced
        run: { args: [notes.txt] }
        expect: { exit: 2, stdout: "", stderr: { pattern: '\S' } }

  - id: generated
    title: Is right on generated lines
    points: 3
    checks:
      - id: lines
        title: Twenty lines, from short to long
        run: { stdin: "{{text}}\n" }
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
