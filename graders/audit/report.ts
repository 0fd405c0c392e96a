import { counted } from "../model/wording.ts";
import { printRows } from "../reports/terminal.ts";
import type { Row } from "../reports/text/rows.ts";
import { cut, visible } from "../reports/text/visible.ts";
import type {
  Audit,
  Charged,
  IdleFindings,
  MutationFindings,
  PriceFindings,
  SampleFindings,
  Suggestions,
  UncaughtMutant,
} from "./findings.ts";
import { checkRows, diffRows, finding, OUTSIDE_THE_HANDOUT, placeOf, row, section, verdictRows } from "./rows.ts";

const MOST_PRICES = 5;

/** `dismissals` is the path to show for the file of that name. */
export function renderAudit(audit: Audit, dismissals: string, colour: boolean): string {
  const { reference, empty, starter, samples, mutants, suggestions, problems } = audit;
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
    ...(mutants?.compiled ? mutationRows(mutants, maxScore) : [row("warning", "- No mutants were tried")]),
    ...(mutants && suggestions ? suggestionRows(suggestions, mutants) : []),
    ...(mutants ? adviceRows(mutants, suggestions, dismissals) : []),
    ...verdictRows(
      problems,
      mutants?.compiled
        ? row("good", "The audit found no problem.")
        : row("warning", "The rest of the audit passes. With no mutants, it does not show that the checks are strong."),
    ),
  ];
  return printRows(rows, colour);
}

function sampleRow({ student, expected, actual, agrees }: SampleFindings): Row {
  const outcome = (one: SampleFindings["actual"]): string =>
    one === undefined
      ? "nothing"
      : `${one.score ?? one.state}${one.loses.length > 0 ? ` (loses ${one.loses.join(", ")})` : ""}${one.fails?.length ? ` by ${one.fails.join(" or ")}` : ""}`;
  return row(
    agrees ? "quiet" : "bad",
    `    ${visible(student)}: ${outcome(actual)}${agrees ? "" : `, expected ${outcome(expected)}`}`,
  );
}

function mutationRows(mutants: MutationFindings, maxScore: number): Row[] {
  const { total, compiled, caught, survivors, onlyHidden, neverTripped, staleDismissals, prices } = mutants;
  const open = survivors.filter(({ dismissed }) => dismissed === undefined);
  const share = ` (${Math.floor((1000 * caught) / compiled) / 10}%)`;
  const uncaught = (some: readonly UncaughtMutant[]): Row[] =>
    some.flatMap((one) => {
      const note = one.dismissed ?? (one.caughtBy.length > 0 ? `caught by ${one.caughtBy.join(", ")}` : undefined);
      return [
        ...mutantRows(one, `earns ${one.score} of ${maxScore}`),
        ...(note === undefined ? [] : [row("quiet", `    ${visible(note)}`)]),
      ];
    });
  return [
    finding(open.length === 0, `The checks catch ${caught} of ${counted(compiled, "mutant")} of the reference${share}`),
    ...(total > compiled ? [row("quiet", `    ${total - compiled} more did not compile`)] : []),
    ...priceRows(prices, maxScore),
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
  ];
}

/** Each group is shown by its dearest mutant. */
function priceRows({ complete, severalLines, sharedOutput }: PriceFindings, maxScore: number): Row[] {
  const groups = <T extends { readonly mutants: readonly Charged[] }>(
    all: readonly T[],
    describe: (group: T) => string,
  ): Row[] => [
    ...all
      .slice(0, MOST_PRICES)
      .flatMap((group) => [
        row("plain", `  ${describe(group)}: ${counted(group.mutants.length, "mutant")}, such as`),
        ...group.mutants
          .slice(0, 1)
          .flatMap((one) => mutantRows(one, `earns ${complete ? "" : "at most "}${one.score} of ${maxScore}`, "    ")),
      ]),
    ...(all.length > MOST_PRICES
      ? [row("quiet", `  and ${all.length - MOST_PRICES} more, which --format json lists`)]
      : []),
  ];
  return [
    ...section(
      "One mistake costs points on several rubric lines",
      groups(severalLines, ({ lines }) => lines.join(", ")),
    ),
    ...section(
      "One line of output fails many checks",
      groups(sharedOutput, ({ text, checks }) => `"${cut(visible(text), 60)}" fails ${checks.length} checks`),
    ),
  ];
}

function mutantRows(mutant: Charged, earns: string, margin = "  "): Row[] {
  const { id, operator, diff } = mutant;
  return [
    [
      ["plain", `${margin}${placeOf(mutant)}  ${operator.replaceAll("-", " ")}, ${earns}  `],
      ["quiet", id],
    ],
    ...diffRows(diff, `${margin}  `),
  ];
}

function suggestionRows(
  { checks, tries, seed, samples, outOfTime, uncaught }: Suggestions,
  { survivors }: MutationFindings,
): Row[] {
  if (checks.length + uncaught.length === 0) return [];
  if (tries === 0)
    return [[], row("warning", "No check can be suggested: that needs a probe, a run or a dialogue to start from.")];
  const named = (ids: readonly string[]): string =>
    `${counted(ids.length, "mutant")}, in ${[...new Set(survivors.filter(({ id }) => ids.includes(id)).map(placeOf))].join(", ")}`;
  const caught = checks.flatMap(({ catches }) => catches).length;
  const vetted =
    samples === 0 ? "There is no correct sample to try them on." : `${counted(samples, "correct sample")} passed them.`;
  return [
    ...section(
      `${counted(checks.length, "new check")} would catch ${caught} of them`,
      checks.flatMap((check) => [
        row("quiet", `      # In the line ${check.line}. It catches ${named(check.catches)}.`),
        ...checkRows(check),
      ]),
    ),
    [],
    ...(checks.length > 0 ? [row("warning", `${OUTSIDE_THE_HANDOUT} ${vetted}`)] : []),
    ...(uncaught.length > 0
      ? [row("plain", `${tries} tries with the seed ${seed} left ${named(uncaught)}: ${uncaught.join(", ")}.`)]
      : []),
    ...(outOfTime
      ? [row("warning", "The search ran out of time. Give it more --minutes, and it goes on from what it has found.")]
      : []),
  ];
}

function adviceRows({ survivors }: MutationFindings, suggestions: Suggestions | undefined, dismissals: string): Row[] {
  const [first] =
    suggestions?.uncaught ?? survivors.filter(({ dismissed }) => dismissed === undefined).map(({ id }) => id);
  if (first === undefined) return [];
  const add = suggestions
    ? "Add a check that catches each."
    : "Add a check that catches each, or let --suggest search for one.";
  return [
    [],
    row("plain", `${add} If one changes no required behaviour, say why in ${dismissals}:`),
    row("plain", `  ${first}: <the reason>`),
  ];
}
