import { counted } from "../../model/wording.ts";
import { visible } from "../../reports/text/visible.ts";
import { groupBy } from "../../submissions/paths.ts";
import type { Imported } from "./import.ts";
import type { Remark } from "./importer.ts";

/** What the command prints. */
export function importSummary({ id, title, written, leftOut, differences, specProblems }: Imported): string {
  const folders = groupBy(written, (path) => /^(reference\/[^/]+|fixtures\/[^/]+\/[^/]+)\//.exec(path)?.[0] ?? path);
  const wrote = [...folders].map(([folder, paths]) =>
    paths.length === 1 ? `wrote ${visible(paths[0])}` : `wrote ${folder} (${counted(paths.length, "file")})`,
  );
  const steps = [
    [`goldstar golden ${id}`, "runs the tests on the reference, and records its answers"],
    [`goldstar check ${id} <folder>`, "grades one submission"],
    [`goldstar audit ${id}`, "finds bugs that these tests would let through"],
  ] as const;
  const next = folders.has(`reference/${id}/`)
    ? `Next, read specs/${id}.yaml. Then:`
    : `Next, read specs/${id}.yaml, and put a solution in reference/${id}/. Then:`;
  const sections = [
    [`Imported from ${title}.`, ...wrote],
    remarks("NOT IMPORTED", leftOut),
    remarks("Works differently now", differences),
    specProblems === undefined ? [] : ["The spec cannot be used until you correct this:", specProblems],
    [next, ...steps.map(([command, effect]) => `  ${command.padEnd(steps[1][0].length)}  ${effect}`)],
  ];
  return sections.flatMap((lines) => (lines.length === 0 ? [] : lines.join("\n"))).join("\n\n");
}

function remarks(heading: string, all: readonly Remark[]): string[] {
  return all.length === 0 ? [] : [`${heading}:`, ...all.map(({ place, text }) => visible(`  ${place}  ${text}`))];
}
