# Ten dialogues of three turns each, for the benchmark.
id: guess
title: Guess the number
language: python
files: [guess.py]

rubric:
  - id: playing
    title: Answers each guess
    points: 10
    checks:
      - id: game-1
        dialogue: [send: "1", expect: Higher, send: "41", expect: Lower, send: "37", expect: 3 tries]
      - id: game-2
        dialogue: [send: "2", expect: Higher, send: "42", expect: Lower, send: "37", expect: 3 tries]
      - id: game-3
        dialogue: [send: "3", expect: Higher, send: "43", expect: Lower, send: "37", expect: 3 tries]
      - id: game-4
        dialogue: [send: "4", expect: Higher, send: "44", expect: Lower, send: "37", expect: 3 tries]
      - id: game-5
        dialogue: [send: "5", expect: Higher, send: "45", expect: Lower, send: "37", expect: 3 tries]
      - id: game-6
        dialogue: [send: "6", expect: Higher, send: "46", expect: Lower, send: "37", expect: 3 tries]
      - id: game-7
        dialogue: [send: "7", expect: Higher, send: "47", expect: Lower, send: "37", expect: 3 tries]
      - id: game-8
        dialogue: [send: "8", expect: Higher, send: "48", expect: Lower, send: "37", expect: 3 tries]
      - id: game-9
        dialogue: [send: "9", expect: Higher, send: "49", expect: Lower, send: "37", expect: 3 tries]
      - id: game-10
        dialogue: [send: "10", expect: Higher, send: "50", expect: Lower, send: "37", expect: 3 tries]
