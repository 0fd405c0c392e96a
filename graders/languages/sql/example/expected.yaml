# The students in submissions/ are synthetic. `goldstar audit` tests that each gets this score.
off-by-one: { score: 6, loses: [prices], why: Charges an 18-year-old as a child. }
other-column-name: { score: 10, why: Correct with a column name of its own. }
