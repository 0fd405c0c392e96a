# One Vitest suite, whose two parts go to two rubric lines.
id: sums
language: javascript
files: [sum.js]
rubric:
  - { id: gains, points: 10, checks: [{ id: tests, suite: { files: sum.test.js, tests: gains } }] }
  - { id: losses, points: 10, checks: [{ id: tests, suite: { files: sum.test.js, tests: losses } }] }
