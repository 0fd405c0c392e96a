id: shop
language: sql
files: [price.sql]
staff-files: [run.py]
command: python3 run.py
rubric:
  - id: price
    points: 4
    checks:
      - { id: tea, run: { stdin: "tea\n" } }
      - { id: cake, run: { stdin: "cake\n" } }
  - { id: style, points: 2, manual: true }
