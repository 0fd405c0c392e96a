id: shop
language: cpp
files: [main.cpp]
build: c++ -o shop main.cpp
command: ./shop
rubric:
  - id: price
    points: 4
    checks:
      - { id: tea, run: { stdin: "tea\n" } }
      - { id: cake, run: { stdin: "cake\n" } }
  - { id: style, points: 2, manual: true }
