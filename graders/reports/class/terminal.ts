import { counted } from "../../model/wording.ts";
import { printRows } from "../terminal.ts";
import { showDifference, wholeSide } from "../text/difference.ts";
import type { Row } from "../text/rows.ts";
import { cut, visible } from "../text/visible.ts";
import { decideCommand, decisionsAbout, exampleOf, type GradedClass, suspicion, talliesOf } from "./class.ts";
import { type TopMistake, topMistakes } from "./mistakes.ts";

const FEW = 3;

/** The top shared mistakes, for the end of a batch's summary. Empty when no two students share one. */
export function renderSharedMistakes(graded: GradedClass, colour: boolean): string {
  const top = topMistakes(talliesOf(graded), FEW);
  if (top.length === 0) return "";
  return printRows([[["strong", "Shared mistakes"]], ...top.flatMap((each) => rowsOf(each, graded))], colour);
}

function rowsOf({ mistake, alsoIn }: TopMistake, graded: GradedClass): Row[] {
  const example = exampleOf(mistake, graded);
  const difference = example?.difference && showDifference(example.difference);
  const verb = mistake.status === "review" ? "await a decision on" : "fail";
  const also = alsoIn.length > 0 ? ` (and ${counted(alsoIn.length, "other check")})` : "";
  const lines = [
    ["plain", example?.reason && cut(visible(example.reason), 200)],
    ["plain", difference && `expected  ${wholeSide(difference.expected)}`],
    ["plain", difference && `got       ${wholeSide(difference.actual)}`],
    ["warning", mistake.suspect && `Likely a fault in the spec: ${suspicion(mistake)}`],
    [
      "good",
      decisionsAbout(mistake, graded)
        .map(({ text }) => text)
        .join("; "),
    ],
    ["quiet", decideCommand(mistake, graded.folder)],
  ] as const;
  return [
    [["plain", `  ${mistake.students.length} students ${verb} ${visible(mistake.key)}${also}`]],
    ...lines.flatMap(([tone, text]): Row[] => (text ? [[[tone, `      ${visible(text)}`]]] : [])),
  ];
}
