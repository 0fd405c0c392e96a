/** One test of a Gradescope autograder, as its source shows it. */
export interface GradedTest {
  readonly name: string;
  readonly place: string;
  /** Undefined where only running the code would tell. */
  readonly points: number | undefined;
  /** Why it cannot be imported. */
  readonly obstacle?: string;
  readonly isLeaderboard?: boolean;
}

export interface TestFile {
  /** Below the autograder's folder. */
  readonly path: string;
  readonly tests: readonly GradedTest[];
}
