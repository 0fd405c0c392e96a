import { counted } from "../model/wording.ts";
import { printableJson } from "../reports/json.ts";
import { printRows } from "../reports/terminal.ts";
import type { Row } from "../reports/text/rows.ts";
import { visible } from "../reports/text/visible.ts";
import { fullName, percent } from "../reports/wording.ts";
import type { Author, Comparison, Skipped } from "./compare.ts";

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
      ({ left, right, similarity }): Row => [
        ["warning", percent(similarity).padStart(6)],
        ["plain", `  ${labelOf(left.author)}  and  ${labelOf(right.author)}`],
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

export function comparisonJson({ pairs, total, compared, typical, skipped }: Comparison): string {
  return printableJson({
    version: 1,
    compared,
    typical,
    total,
    pairs: pairs.map(({ left, right, similarity }) => ({ left: left.author, right: right.author, similarity })),
    skipped,
  });
}

export function overview({ pairs, total, compared, typical, threshold }: Comparison): string {
  return [
    `Compared ${counted(compared, "submission")}.`,
    `${total === 0 ? "No pair is" : counted(total, "pair is", "pairs are")} at least ${percent(threshold)} alike.`,
    ...(total > pairs.length ? [`The top ${pairs.length} are listed; --top lists more.`] : []),
    ...(compared > 4 ? [`A typical student's closest match is ${percent(typical)}.`] : []),
  ].join(" ");
}

export function labelOf(author: Author): string {
  return visible(author.from === undefined ? fullName(author) : `${fullName(author)} in ${author.from}`);
}

function skippedRows(heading: string, skipped: readonly Skipped[]): Row[] {
  const rows = skipped.map((each): Row => [["plain", `  ${labelOf(each)}: ${visible(each.reason)}`]]);
  return rows.length === 0 ? [] : [[["strong", heading]], ...rows];
}
