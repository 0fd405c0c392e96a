import type { Compared, Outcome } from "./log.ts";

const HEADINGS = {
  "costs points": "Disagree, and it costs points",
  unsettled: "Left to a person, as review, error or held",
  saved: "Agree only by the second opinion",
} as const;

export function hasCost({ outcome }: Compared): boolean {
  return outcome?.kind === "costs points";
}

/** Each disagreement, and then the counts. */
export function report(records: readonly Compared[]): string {
  const ofKind = (kind: Outcome["kind"]): Compared[] => records.filter(({ outcome }) => outcome?.kind === kind);
  const kinds = Object.entries(HEADINGS).map(([kind, heading]) => ({ heading, some: ofKind(kind as Outcome["kind"]) }));
  const apart = ofKind("apart").map(whyOf);
  return [
    ...kinds.flatMap(({ heading, some }) => (some.length === 0 ? [] : [`${heading}:`, ...some.map(describe), ""])),
    `Programs: ${records.length}`,
    `Compared: ${records.length - apart.length}`,
    `  Agree: ${ofKind("agrees").length}`,
    ...kinds.map(({ heading, some }) => `  ${heading}: ${some.length}`),
    `Counted apart, by what the plain toolchain shows: ${apart.length}`,
    ...[...new Set(apart)].sort().map((why) => `  ${why}: ${apart.filter((one) => one === why).length}`),
  ].join("\n");
}

function whyOf({ outcome }: Compared): string {
  return outcome !== undefined && "why" in outcome ? outcome.why : "";
}

/** What a stranger's program printed must not steer the terminal. */
function describe(record: Compared): string {
  const why = whyOf(record).split("\n").slice(0, 6);
  return [`  ${record.name}`, ...why.map((line) => `      ${line.slice(0, 200)}`)]
    .map((line) => line.replace(/\p{Cc}/gu, "?"))
    .join("\n");
}
