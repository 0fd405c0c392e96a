id: double
language: python
files: [double.py]
misnamed: 1
late: { due: 2026-03-01 12:00, zone: UTC, per-day: 1 }
rubric:
  - { id: small, points: 4, checks: [{ id: one, run: { stdin: "3\n" }, expect: { stdout: "6" } }] }
  - { id: large, points: 4, checks: [{ id: ten, run: { stdin: "10\n" }, expect: { stdout: "20" } }] }
  - { id: style, points: 2, manual: true }
