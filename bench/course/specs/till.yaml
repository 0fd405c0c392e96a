# Four dialogues of three turns each, for the benchmark.
id: till
title: A shop's till
language: java
files: [Till.java, Basket.java]
main: Till

rubric:
  - id: selling
    title: Adds up a basket
    points: 4
    checks:
      - id: two-items
        dialogue:
          - send: add 120
          - expect: "Total: 120"
          - send: add 35
          - expect: "Total: 155"
          - send: pay 200
          - expect: "Change: 45"
      - id: undo
        dialogue:
          - send: add 80
          - expect: "Total: 80"
          - send: undo
          - expect: "Total: 0"
          - send: pay 0
          - expect: "Change: 0"
      - id: too-little
        dialogue:
          - send: add 500
          - expect: "Total: 500"
          - send: pay 100
          - expect: "Still to pay: 400"
          - send: pay 1000
          - expect: "Change: 500"
      - id: not-a-number
        hidden: true
        dialogue:
          - send: add much
          - expect: Not a number
          - send: add 7
          - expect: "Total: 7"
          - send: pay 10
          - expect: "Change: 3"
