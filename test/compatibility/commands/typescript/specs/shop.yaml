id: shop
language: typescript
files: [main.ts]
staff-files: [run.cjs]
command: node run.cjs
rubric:
  - id: price
    points: 4
    checks:
      - { id: tea, run: { stdin: "tea\n" } }
      - { id: cake, run: { stdin: "cake\n" } }
  - { id: style, points: 2, manual: true }
