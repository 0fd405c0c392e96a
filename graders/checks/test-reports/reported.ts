export interface ReportedTest {
  readonly name: string;
  readonly outcome: "passed" | "failed" | "skipped";
  readonly message?: string;
}

/**
 * Only the innermost tests count, each named after its group. A group that fails though none of them did has failed an
 * assertion of its own, and they all share that failure.
 */
export function innermost(group: ReportedTest, inner: readonly ReportedTest[]): ReportedTest[] {
  if (inner.length === 0) return [group];
  const failsAlone = group.outcome === "failed" && !inner.some(({ outcome }) => outcome === "failed");
  return inner.map((test) => ({ ...(failsAlone ? group : test), name: `${group.name} > ${test.name}` }));
}
