# Each entry settles everyone who fails one check in one way, now and in later runs.
# Edit or delete entries freely, then apply them with: goldstar decide <this folder>
version: 1
decisions:
  - check: program/piped
    group: 316808cd # As s02: Line 1 of the output differs. Got: WORD.
    inputs: 0e605cfe
    credit: 50%
    comment: End with an exclamation mark.
