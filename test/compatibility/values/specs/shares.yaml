# The goldens of this course were recorded by release 1. Never record them again.
id: shares
language: ruby
files: [shares.rb]
rubric:
  - id: values
    points: 1
    checks:
      - id: numbers
        partial: true
        probe: |
          require_relative "shares"
          show third(2), "a rational"
          show half("5.00"), "a big decimal"
          show root(-4), "a complex number"
