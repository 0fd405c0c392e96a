import { counted, studentLabel } from "../model/wording.ts";
import { printableJson } from "../reports/json.ts";
import { printRows } from "../reports/terminal.ts";
import type { Row } from "../reports/text/rows.ts";
import { visible } from "../reports/text/visible.ts";
import { percent } from "../reports/wording.ts";
import type { Author, Comparison, Skipped } from "./compare.ts";
import type { Basis } from "./measure.ts";

export interface Exported {
  readonly written: number;
  readonly skipped: readonly Skipped[];
}

export const CAUTION = "Similar code is a reason to look, not proof of copying. No grade was changed.";

export function comparisonText(comparison: Comparison, colour: boolean): string {
  const { pairs, skipped } = comparison;
  const rows: Row[] = [
    [["strong", overview(comparison)]],
    [],
    ...pairs.map(
      ({ left, right, similarity, basis }): Row => [
        ["warning", percent(similarity).padStart(6)],
        ["plain", `  ${labelOf(left.author)}  and  ${labelOf(right.author)}`],
        ...(basis.kind === "submission" ? [] : [["quiet", `  ${describeBasis(basis)}`] as const]),
      ],
    ),
    [],
    ...skippedRows("Not compared", skipped),
    [],
    [["quiet", CAUTION]],
  ];
  return printRows(rows, colour);
}

export function exportText({ written, skipped }: Exported, folder: string, colour: boolean): string {
  const opening: Row = [["strong", `Wrote ${counted(written, "submission")} to ${visible(folder)}.`]];
  return printRows([opening, [], ...skippedRows("Not written", skipped)], colour);
}

export function comparisonJson({ pairs, total, compared, typical, common, skipped }: Comparison): string {
  return printableJson({
    version: 1,
    compared,
    typical,
    common,
    total,
    pairs: pairs.map(({ left, right, similarity, basis }) => ({
      left: left.author,
      right: right.author,
      similarity,
      basis,
    })),
    skipped,
  });
}

export function overview({ pairs, total, compared, typical, threshold, common }: Comparison): string {
  return [
    `Compared ${counted(compared, "submission")}.`,
    `${total === 0 ? "No pair is" : counted(total, "pair is", "pairs are")} at least ${percent(threshold)} alike.`,
    ...(total > pairs.length ? [`The top ${pairs.length} are listed; --top lists more.`] : []),
    ...(compared > 4 ? [`A typical student's closest match is ${percent(typical)}.`] : []),
    ...(common >= 0.01 ? [`${percent(common)} of the code was left out, since most of the class has it.`] : []),
  ].join(" ");
}

/** What a pair's percentage is of, where that is less than their whole submissions. */
export function describeBasis(basis: Basis): string {
  if (basis.kind !== "file") return basis.kind === "functions" ? "in some of their functions" : "";
  return visible(basis.left === basis.right ? `in ${basis.left}` : `in ${basis.left} and ${basis.right}`);
}

export function labelOf(author: Author): string {
  return visible(author.from === undefined ? studentLabel(author) : `${studentLabel(author)} in ${author.from}`);
}

function skippedRows(heading: string, skipped: readonly Skipped[]): Row[] {
  const rows = skipped.map((each): Row => [["plain", `  ${labelOf(each)}: ${visible(each.reason)}`]]);
  return rows.length === 0 ? [] : [[["strong", heading]], ...rows];
}
