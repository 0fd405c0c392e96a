# The students in submissions/ are synthetic. `goldstar audit` tests that each gets this score.
off-by-one: { score: 7, loses: [function], why: Charges an 18-year-old as a child. }
other-way: { score: 10, why: Correct with map in place of a generator. }
