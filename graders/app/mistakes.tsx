// Shared mistakes, and the instructor's decisions on them.

import { renderToString } from "preact-render-to-string";
import { decisionsOn, decisionText } from "../gradebook/decisions.ts";
import { NO_MASK } from "../marking/anonymous.ts";
import { firstDifference } from "../marking/answer-parts.ts";
import { decideOn, listGroups } from "../marking/decide.ts";
import { type Group, type SameAnswer, studentsOf } from "../marking/groups.ts";
import type { GroupListing } from "../marking/groups-text.ts";
import { Explanation, Prose } from "../reports/pages/verdict.tsx";
import { cut, visible } from "../reports/text/visible.ts";
import { gradeText } from "../rescoring/moves.ts";
import type { MistakeDetail, MistakeGroup, Ruled, Ruling } from "./protocol.ts";
import type { ServedClass } from "./served-class.ts";
import { maskedCheck } from "./work-content.tsx";
import { choiceOf } from "./work-state.ts";

const MOST_ANSWERS = 30;

export async function mistakesOf(served: ServedClass): Promise<MistakeGroup[]> {
  const listing = await listGroups(served.store.folder);
  return listing.groups.map((group) => summaryOf(served, listing, group)).sort((a, b) => b.count - a.count);
}

export async function mistakeOf(served: ServedClass, check: string, id: string): Promise<MistakeDetail> {
  const listing = await listGroups(served.store.folder, check, id);
  const group = listing.groups[0] as Group;
  const [commonest] = group.answers;
  const answers = group.answers.slice(0, MOST_ANSWERS).map((answer) => {
    const mask = maskOf(served, answer);
    const example = { ...answer.example, id: "", title: "", hidden: false, score: null, maxScore: 0 };
    const where = commonest && answer !== commonest && firstDifference(answer.parts(), commonest.parts());
    const contrast = where ? mask.text(maskOf(served, commonest).text(where)) : undefined;
    const html = renderToString(
      <>
        <Explanation check={maskedCheck(example, mask)} most={60} />
        <Prose text={contrast && `It differs from the first answer in ${contrast}.`} />
      </>,
    );
    const works = new Set(answer.students.flatMap((student) => served.workOfStudent(student) ?? []));
    return {
      id: answer.id,
      html,
      works: served.works.filter((work) => works.has(work)).map((work) => served.linkTo(work)),
    };
  });
  return { ...summaryOf(served, listing, group), answers };
}

export async function rule(served: ServedClass, { answer, preview, ...ruling }: Ruling): Promise<Ruled> {
  // Marks that are waiting go first, so that they do not show as the decision's doing.
  await served.marking.publish();
  const to = served.store.lastRun.snapshot;
  const deciding = { ...ruling, answer: answer === undefined ? undefined : [answer], dryRun: preview };
  const { students } = await decideOn(served.store.folder, deciding);
  if (!preview) await served.refresh();
  const moves = students.flatMap(({ move }) => {
    const work = move && served.workOfStudent(move.student);
    return work
      ? [{ label: served.linkTo(work).label, change: `${gradeText(move.from)} → ${gradeText(move.to)}` }]
      : [];
  });
  // In order of id, a list would tell whose the labels are.
  moves.sort((a, b) => a.label.localeCompare(b.label));
  return { moves, undo: preview ? undefined : { from: served.store.lastRun.snapshot, to } };
}

function summaryOf(served: ServedClass, { decisions }: GroupListing, group: Group): MistakeGroup {
  const { check, id, answers } = group;
  const [item, { status, reason = "" }] = [served.rules.items.get(check), (answers[0] as SameAnswer).example];
  return {
    ...{ check, id, title: item ? choiceOf(item).title : check, count: studentsOf(group).length },
    asksForPerson: status === "review",
    reason: visible(cut(maskOf(served, answers[0]).text(reason), 300)),
    decisions: decisionsOn(id, decisions.get(check) ?? []).map(decisionText),
  };
}

/** An answer's example is that of its first student. */
function maskOf(served: ServedClass, answer: SameAnswer | undefined) {
  const work = served.team.anonymous && served.workOfStudent(answer?.students[0] ?? "");
  return work ? served.maskOf(work) : NO_MASK;
}
