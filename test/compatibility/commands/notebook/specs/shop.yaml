id: shop
language: python
files: [shop.ipynb]
staff-files: [run.py]
main: run.py
rubric:
  - id: price
    points: 4
    checks:
      - { id: tea, run: { stdin: "tea\n" } }
      - { id: cake, run: { stdin: "cake\n" } }
  - { id: style, points: 2, manual: true }
