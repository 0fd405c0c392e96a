id: rain
language: python
files: [rain.ipynb]
packages: [pandas]
rubric:
  - id: values
    points: 2
    checks:
      - { id: frame, probe: "show(rain); show(rain.mm); show(rain.mm.to_numpy())" }
      - { id: suite, suite: test_rain.py }
