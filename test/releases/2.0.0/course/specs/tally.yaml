id: tally
language: javascript
files: [tally.js]
rubric:
  - { id: values, points: 1, checks: [{ id: kinds, probe: "show(tally([undefined, 1n, NaN])); show(attempt(() => tally(1)))" }] }
