import type { ComponentChildren, VNode } from "preact";
import type { State } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import { isDecided, suspicion } from "../class/class.ts";
import { topMistakes } from "../class/mistakes.ts";
import type { StudentSummary } from "../class/summary.ts";
import { visible } from "../text/visible.ts";
import { type ClassView, Names, STATES } from "./view.tsx";

const MOST_REASONS = 4;
const MOST_NOTICES = 20;

/** Whatever stands between the class and its grades, the most pressing first. */
export function Attention({ view, notices }: { view: ClassView; notices: readonly string[] }): VNode {
  const zeros = view.graded.students.filter(({ score }) => score === 0).map(({ student }) => student);
  const items = [
    ...stateItems(view, "error"),
    ...stateItems(view, "held"),
    ...suspectItems(view),
    ...notices.slice(0, MOST_NOTICES).map((notice) => item("pending", "notice", <p>{visible(notice)}</p>)),
    ...(notices.length > MOST_NOTICES
      ? [item("pending", "notice", <p>And {counted(notices.length - MOST_NOTICES, "more notice")}.</p>)]
      : []),
    ...stateItems(view, "pending"),
    ...stateItems(view, "absent"),
    ...(zeros.length > 0
      ? [item("absent", `${zeros.length} scored 0`, <Names view={view} students={zeros} tag="zero" />)]
      : []),
  ];
  return (
    <section id="attention">
      <h2>Needs attention</h2>
      <div class="card">
        {items.length > 0 ? <ul class="attention">{items}</ul> : <p>Nothing: every grade is final.</p>}
      </div>
    </section>
  );
}

function stateItems(view: ClassView, state: State): VNode[] {
  const students = view.graded.students.filter((student) => student.state === state);
  if (students.length === 0) return [];
  const reasons = byReason(students);
  const rest = reasons.slice(MOST_REASONS).flatMap(([, group]) => group);
  const shown = [
    ...reasons.slice(0, MOST_REASONS),
    ...(rest.length > 0 ? [["For other reasons:", rest] as const] : []),
  ];
  const body = shown.map(([reason, group]) => (
    <>
      <p>{visible(reason)}</p>
      <Names view={view} students={group} tag={state} />
    </>
  ));
  return [item(state, `${students.length} ${STATES[state]}`, body)];
}

function suspectItems({ graded, tallies, shown, titleOf }: ClassView): VNode[] {
  return topMistakes(tallies, Number.POSITIVE_INFINITY)
    .filter(({ mistake }) => mistake.suspect && !isDecided(mistake, graded))
    .map(({ mistake, alsoIn }) =>
      item(
        "suspect",
        "check the spec",
        <p>
          <a href={`#${shown.get(mistake)}`}>{titleOf(mistake.key)}</a>
          {alsoIn.length > 0 && ` (and ${counted(alsoIn.length, "other check")})`}: {suspicion(mistake)}
        </p>,
      ),
    );
}

function item(tone: string, label: string, body: ComponentChildren): VNode {
  return (
    <li>
      <span class={`tag ${tone}`}>{label}</span>
      <div>{body}</div>
    </li>
  );
}

function byReason(students: readonly StudentSummary[]): [string, string[]][] {
  const groups = new Map<string, string[]>();
  for (const { student, reason = "" } of students) {
    if (!groups.has(reason)) groups.set(reason, []);
    groups.get(reason)?.push(student);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}
