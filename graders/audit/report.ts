import { counted } from "../model/wording.ts";
import type { Row, Tone } from "../reports/explain.ts";
import { printRows } from "../reports/terminal.ts";
import { visible, visibleLines } from "../reports/text/visible.ts";
import type { Audit, IdleFindings, MutationFindings, SampleFindings, UncaughtMutant } from "./findings.ts";

/** `dismissals` is the path to show for the file of that name. */
export function renderAudit(audit: Audit, dismissals: string, colour: boolean): string {
  const { reference, empty, starter, samples, mutants, problems } = audit;
  const { scores, maxScore, slowest } = reference;
  const agreeing = samples.filter(({ agrees }) => agrees).length;
  const idle = (name: string, { score, behaviour }: IdleFindings, isFine: boolean): Row =>
    finding(
      isFine,
      `${name} earns ${score} of ${maxScore}${score > 0 ? `, ${behaviour.length > 0 ? "some" : "none"} of it for behaviour` : ""}`,
    );
  const rows: Row[] = [
    finding(
      scores.every((score) => score === maxScore),
      `The reference earns ${scores.join(", ")} of ${maxScore}, the last under half of each limit`,
    ),
    ...(slowest
      ? [row("quiet", `    nearest to its time limit: ${slowest.check}, ${slowest.time} of ${slowest.limit} ms`)]
      : []),
    idle("An empty submission", empty, empty.score === 0),
    ...(starter ? [idle("The starter", starter, starter.behaviour.length === 0)] : []),
    ...(samples.length > 0
      ? [
          finding(
            agreeing === samples.length,
            `${agreeing} of ${counted(samples.length, "sample")} get what is expected`,
          ),
        ]
      : []),
    ...samples.map(sampleRow),
    ...(mutants
      ? mutationRows(mutants, maxScore, dismissals)
      : [
          row(
            "warning",
            "- No mutants were tried: that needs a language whose syntax Goldstar reads, and a reference that passes",
          ),
        ]),
    [],
    row(
      problems.length > 0 ? "bad" : "good",
      problems.length > 0 ? `${counted(problems.length, "problem")}:` : "The audit found no problem.",
    ),
    ...problems.map((problem) => row("plain", `  ${visible(problem)}`)),
  ];
  return printRows(rows, colour);
}

function sampleRow({ student, expected, actual, agrees }: SampleFindings): Row {
  const outcome = (one: SampleFindings["actual"]): string =>
    one === undefined
      ? "nothing"
      : `${one.score ?? one.state}${one.loses.length > 0 ? ` (loses ${one.loses.join(", ")})` : ""}`;
  return row(
    agrees ? "quiet" : "bad",
    `    ${visible(student)}: ${outcome(actual)}${agrees ? "" : `, expected ${outcome(expected)}`}`,
  );
}

function mutationRows(mutants: MutationFindings, maxScore: number, dismissals: string): Row[] {
  const { total, compiled, caught, survivors, onlyHidden, neverTripped, staleDismissals } = mutants;
  const open = survivors.filter(({ dismissed }) => dismissed === undefined);
  const share = compiled === 0 ? "" : ` (${Math.floor((1000 * caught) / compiled) / 10}%)`;
  const section = (title: string, rows: readonly Row[]): Row[] =>
    rows.length === 0 ? [] : [[], row("strong", title), ...rows];
  const uncaught = (some: readonly UncaughtMutant[]): Row[] => some.flatMap((one) => uncaughtRows(one, maxScore));
  const advice = `Add a check that catches each. If one changes no required behaviour, say why in ${dismissals}:`;
  return [
    finding(open.length === 0, `The checks catch ${caught} of ${counted(compiled, "mutant")} of the reference${share}`),
    ...(total > compiled ? [row("quiet", `    ${total - compiled} more did not compile`)] : []),
    ...section("Caught only by hidden checks, so students will not see these before handing in", uncaught(onlyHidden)),
    ...section("Dismissed as harmless", uncaught(survivors.filter((one) => !open.includes(one)))),
    ...section(
      "Checks that no mutant tripped",
      neverTripped.map((key) => row("plain", `  ${key}`)),
    ),
    ...section(
      "Dismissals that match no survivor any more",
      staleDismissals.map((id) => row("plain", `  ${visible(id)}`)),
    ),
    ...section("These bugs would still earn full marks", uncaught(open)),
    ...(open.length > 0 ? [[], row("plain", advice), row("plain", `  ${open[0]?.id}: <the reason>`)] : []),
  ];
}

function uncaughtRows(
  { id, file, line, operator, diff, score, caughtBy, dismissed }: UncaughtMutant,
  maxScore: number,
): Row[] {
  const lines = visibleLines(diff);
  const indent = Math.min(...lines.map((text) => text.slice(2).search(/\S|$/)));
  const note = dismissed ?? (caughtBy.length > 0 ? `caught by ${caughtBy.join(", ")}` : undefined);
  return [
    [
      ["plain", `  ${visible(file)}:${line}  ${operator.replace("-", " ")}, earns ${score} of ${maxScore}  `],
      ["quiet", id],
    ],
    ...lines.map((text) =>
      row(text.startsWith("-") ? "bad" : "good", `    ${text.slice(0, 2)}${text.slice(2 + indent)}`),
    ),
    ...(note === undefined ? [] : [row("quiet", `    ${visible(note)}`)]),
  ];
}

function finding(isFine: boolean, text: string): Row {
  return [isFine ? ["good", "✓ "] : ["bad", "✗ "], ["plain", text]];
}

function row(tone: Tone, text: string): Row {
  return [[tone, text]];
}
