import { counted } from "../model/wording.ts";
import { printRows } from "../reports/terminal.ts";
import type { Row } from "../reports/text/rows.ts";
import { cut, visible } from "../reports/text/visible.ts";
import type { ClassAudit, ClassDifference, NewCheck, SuspectCheck } from "./findings.ts";
import { checkRows, finding, OUTSIDE_THE_HANDOUT, row, section, verdictRows } from "./rows.ts";

export function renderClassAudit(audit: ClassAudit, colour: boolean): string {
  const { students, leftOut, tries, differences, suspectChecks, problems } = audit;
  const differing = new Set(differences.flatMap((each) => each.students)).size;
  const suspects = new Set(suspectChecks.map(({ check }) => check)).size;
  const rows: Row[] = [
    tries === 0
      ? row(
          "warning",
          "- Nobody was compared with the reference: that needs a probe, a run or a dialogue to start from",
        )
      : finding(
          differing === 0,
          `${differing} of ${counted(students, "student")} differ from the reference on a line where they have full marks, in ${tries} tries`,
        ),
    finding(
      suspectChecks.length === 0,
      suspects === 0
        ? "No check is failed by many strong students in one shared way"
        : `Strong students fail ${counted(suspects, "check")} in one shared way`,
    ),
    ...section(
      "Left out",
      leftOut.map(({ student, reason }) => row("plain", `  ${visible(student)}: ${visible(reason)}`)),
    ),
    ...section(
      "Full marks, but not what the reference does",
      [...new Set(differences.map(({ check }) => check))].flatMap((check) =>
        differenceRows(
          check,
          differences.filter((one) => one.check === check),
        ),
      ),
    ),
    ...(differences.length > 0 ? [[], row("warning", OUTSIDE_THE_HANDOUT)] : []),
    ...section("Likely too strict, or a fault in the reference", suspectChecks.flatMap(suspectRows)),
    ...verdictRows(
      problems,
      tries === 0
        ? row("warning", "No check looks too strict. Whether one is too lenient was not tested.")
        : row("good", "The class shows no problem."),
    ),
    row("quiet", "No grade was changed."),
  ];
  return printRows(rows, colour);
}

/** All who differ on one try, by what they do there. */
function differenceRows(check: NewCheck, differences: readonly ClassDifference[]): Row[] {
  const count = differences.flatMap(({ students }) => students).length;
  const { students = [], outOf = 0 } = differences[0] ?? {};
  const mostAgree = students.length > 2 && students.length > outOf / 2;
  return [
    [],
    row("plain", `  ${check.line}: ${count} of ${counted(outOf, "student")} with full marks would fail this check`),
    ...checkRows(check),
    ...differences.flatMap(failureRows),
    ...(mostAgree
      ? [row("warning", "    Most of them agree, so the handout may allow this, or the reference may be wrong.")]
      : []),
  ];
}

function suspectRows(suspect: SuspectCheck): Row[] {
  return [
    row("plain", `  ${suspect.check}: ${suspect.students.length} of ${counted(suspect.outOf, "strong student")}`),
    ...failureRows(suspect),
  ];
}

function failureRows({ students, reason, expected, actual }: ClassDifference | SuspectCheck): Row[] {
  return [
    row("strong", `    ${students.map((id) => visible(id)).join(", ")}`),
    row("plain", `      ${visible(reason)}`),
    ...(expected === undefined ? [] : [row("good", `      expected  ${cut(visible(expected), 200)}`)]),
    ...(actual === undefined ? [] : [row("bad", `      got       ${cut(visible(actual), 200)}`)]),
  ];
}
