import { type Decision, decisionsOn, decisionText } from "../gradebook/decisions.ts";
import { shortId } from "../model/answer.ts";
import type { Verdict } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { abridged, explain, type Row, textRows } from "../reports/explain.ts";
import { printRows } from "../reports/terminal.ts";
import { rowText } from "../reports/text/rows.ts";
import { cut, visible } from "../reports/text/visible.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { firstDifference } from "./answer-parts.ts";
import type { Group, SameAnswer } from "./groups.ts";

export interface GroupListing {
  readonly groups: readonly Group[];
  /** By check key. */
  readonly decisions: ReadonlyMap<string, readonly Decision[]>;
  readonly depth: "class" | "check" | "group";
  /** As staff typed it. */
  readonly folder: string;
}

const MOST_GROUPS = 5;

export function renderGroups(listing: GroupListing, colour: boolean): string {
  const { groups, depth, folder } = listing;
  if (groups.length === 0) return "No check fails or asks for a person, so there is nothing to decide.\n";
  const rows = [...new Set(groups.map(({ check }) => check))].flatMap((check): Row[] => {
    const all = groups.filter((group) => group.check === check);
    const shown = depth === "class" ? all.slice(0, MOST_GROUPS) : all;
    const more = `  and ${counted(all.length - shown.length, "smaller group")}: goldstar decide ${folder} ${check}`;
    return [
      [["strong", visible(check)]],
      ...shown.flatMap((group) => groupRows(group, listing)),
      ...(shown.length < all.length ? [[["quiet", visible(more)]] satisfies Row] : []),
      [],
    ];
  });
  const advice =
    depth === "group"
      ? 'To decide, add --comment "...", --credit 50% or --accept. --answer narrows it to one answer, and --accept --answer all accepts each.'
      : `See a group's answers, and decide on it: goldstar decide ${folder} <check> <group>`;
  return printRows([...rows, [["quiet", visible(advice)]]], colour);
}

function groupRows(group: Group, { decisions, depth }: GroupListing): Row[] {
  const { answers, id, check } = group;
  const students = answers.flatMap(({ labels }) => labels);
  const example = answers[0]?.example;
  const kind = example?.status === "review" ? " asking for a person" : "";
  const variety = answers.length > 1 ? `, with ${answers.length} different answers` : "";
  const decided = decisionsOn(id, decisions.get(check) ?? []);
  const printed = (answer: SameAnswer): string =>
    wholeAnswer(answer.example)
      .map((row) => rowText(row).trimEnd())
      .join("\n");
  const alike = groupBy(depth === "group" ? answers : [], printed);
  const details =
    depth === "group"
      ? answers.flatMap((answer): Row[] => [
          [
            [
              "strong",
              visible(`Answer ${answer.id ? shortId(answer.id) : "not on record"}: ${listOf(answer.labels, 20)}`),
            ],
          ],
          ...indented([...wholeAnswer(answer.example), ...contrastRows(answer, alike.get(printed(answer)) ?? [])], 2),
        ])
      : verdictRows({
          status: "failed",
          reason: example?.reason && cut(example.reason, 200),
          difference: example?.difference,
        });
  return [
    [["plain", visible(`  ${id}  ${counted(students.length, "student")}${kind}${variety}: ${listOf(students, 5)}`)]],
    ...indented([...details, ...decided.map((decision): Row => [["good", visible(decisionText(decision))]])], 6),
  ];
}

/** Accepting must rest on all that was printed, and not on the first difference alone. */
function wholeAnswer(verdict: Verdict): Row[] {
  const whole = verdict.difference && verdict.texts ? abridged(textRows(verdict.texts.actual), 200) : [];
  return [
    ...verdictRows(verdict),
    ...(whole.length > 1
      ? [[["quiet", "The whole answer:"]] satisfies Row, ...whole.map((row): Row => [["quiet", "│ "], ...row])]
      : []),
  ];
}

/** What sets an answer apart from the first other one that is printed just as it is. */
function contrastRows(answer: SameAnswer, alike: readonly SameAnswer[]): Row[] {
  const other = alike.find((each) => each !== answer);
  if (other === undefined) return [];
  const where = firstDifference(answer.parts(), other.parts()) ?? "a part that was too long to keep";
  return [[["warning", visible(`It differs from the answer of ${other.labels[0]} in ${where}.`)]]];
}

function verdictRows(verdict: Verdict): Row[] {
  return explain({ ...verdict, id: "", title: "", hidden: false, score: null, maxScore: 0 });
}

export function indented(rows: readonly Row[], width: number): Row[] {
  return rows.map((row) => [["plain", " ".repeat(width)], ...row]);
}
