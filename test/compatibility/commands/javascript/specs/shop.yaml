id: shop
language: javascript
version: es2020
files: [main.js]
packages: [lodash]
command: node main.js
rubric:
  - id: price
    points: 4
    checks:
      - { id: tea, run: { stdin: "tea\n" } }
      - { id: cake, run: { stdin: "cake\n" } }
  - { id: style, points: 2, manual: true }
