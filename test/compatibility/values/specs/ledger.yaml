# The goldens of this course were recorded by release 1. Never record them again.
id: ledger
language: python
files: [ledger.py]
packages: [numpy, pandas]
limits: { time: 30s, memory: 1GB }
rubric:
  - id: values
    points: 2
    checks:
      - id: standard
        partial: true
        probe: |
          import ledger
          show(ledger.half("5.00"), "a decimal")
          show({"shares": [ledger.third(2)]}, "a fraction")
          show(ledger.receipt("may"), "a path")
      - id: tables
        partial: true
        probe: |
          import ledger
          show(ledger.grid(2), "an array")
          show(ledger.sales(), "a data frame")
          show(ledger.sales()["price"], "a series")
          show(ledger.sales()["count"].sum(), "a scalar")
