import type { VNode } from "preact";
import { counted, studentLabel } from "../../model/wording.ts";
import type { StudentSummary } from "../class/summary.ts";
import { visible } from "../text/visible.ts";
import { hasPoints } from "../wording.ts";
import { Bar } from "./page.tsx";
import { type ClassView, STATES, tagFor } from "./view.tsx";

const STATE_ORDER = Object.keys(STATES);

/** The table is whole without its script, which only sorts and filters it. */
export function Students({ view }: { view: ClassView }): VNode {
  const { students } = view.graded;
  const tags = tagsOf(view);
  const late = students.some(({ daysLate }) => daysLate);
  const rank = ({ state }: StudentSummary): number => STATE_ORDER.indexOf(state);
  return (
    <section id="students">
      <h2>Students</h2>
      <div class="card flush">
        <div class="filters">
          <label>
            Find <input id="find" type="search" placeholder="Name or id" autocomplete="off" />
          </label>
          <label for="show">
            Show <Filters view={view} />
          </label>
          <output id="count" class="quiet" />
        </div>
        <table>
          <thead>
            <tr>
              {column("Student")}
              {column("State")}
              {column("Score", "number")}
              {column("Failed", "number")}
              {late && column("Days late", "number")}
            </tr>
          </thead>
          <tbody>
            {students
              .toSorted((a, b) => rank(a) - rank(b))
              .map((student) => (
                <Row view={view} summary={student} tags={tags.get(student.student) ?? []} late={late} />
              ))}
          </tbody>
        </table>
        <button id="all" type="button" hidden>
          Show all
        </button>
      </div>
    </section>
  );
}

function column(title: string, kind?: string): VNode {
  return (
    <th scope="col" class={kind}>
      <button type="button">{title}</button>
    </th>
  );
}

function Row(props: { view: ClassView; summary: StudentSummary; tags: readonly string[]; late: boolean }): VNode {
  const { view, summary, tags, late } = props;
  const { student, name, state, score, autoScore, daysLate } = summary;
  const points = hasPoints(summary) ? (score ?? autoScore) : undefined;
  const judged = summary.passed.length + summary.misses.length > 0;
  const failed = judged ? summary.misses.filter(({ status }) => status === "failed").length : undefined;
  return (
    <tr data-tags={tags.join(" ")}>
      <th scope="row" data-value={visible(name ?? student)}>
        <a href={view.addressOf(student)}>{visible(studentLabel(summary))}</a>
      </th>
      <td data-value={STATE_ORDER.indexOf(state)}>
        <span class={`tag ${state}`}>{STATES[state]}</span>
      </td>
      <td class="number" data-value={points ?? -1}>
        {score ?? (points !== undefined && <span class="quiet">{points} so far</span>)}
        {points !== undefined && (
          <Bar share={points / (view.graded.assignment.total || 1)} tone={score === null ? "so-far" : "gold"} />
        )}
      </td>
      <td class="number" data-value={failed ?? -1}>
        {failed}
      </td>
      {late && (
        <td class="number" data-value={daysLate ?? 0}>
          {daysLate || ""}
        </td>
      )}
    </tr>
  );
}

function Filters({ view: { graded, tallies, shown, titleOf } }: { view: ClassView }): VNode {
  const states = Object.entries(STATES).filter(([state]) => graded.students.some((each) => each.state === state));
  const lines = (label: string, kind: "lost" | "unscored", idsOf: (each: StudentSummary) => readonly string[]) => {
    const ids = new Set(graded.students.flatMap(idsOf));
    return (
      ids.size > 0 && (
        <optgroup label={label}>
          {graded.assignment.rubric.map(
            ({ id, title }) => ids.has(id) && <option value={tagFor(kind, id)}>{visible(title)}</option>,
          )}
        </optgroup>
      )
    );
  };
  return (
    <select id="show">
      <option value="">everyone</option>
      {states.map(([state, label]) => (
        <option value={state}>{label}</option>
      ))}
      <option value="zero">scored 0</option>
      {lines("Lost points on a rubric line", "lost", ({ lostOn }) => lostOn)}
      {lines("No score yet for a rubric line", "unscored", ({ unscored }) => unscored)}
      <optgroup label="Missed a check">
        {tallies.map(
          ({ key, mistakes }) => mistakes.length > 0 && <option value={tagFor("check", key)}>{titleOf(key)}</option>,
        )}
      </optgroup>
      <optgroup label="Share a mistake">
        {[...shown].map(
          ([{ key, students }, tag]) =>
            students.length > 1 && (
              <option value={tag}>{`${titleOf(key)}: ${counted(students.length, "student")}`}</option>
            ),
        )}
      </optgroup>
    </select>
  );
}

/** For each student, the values of the "Show" filter that include them. */
function tagsOf({ graded, tallies, shown }: ClassView): ReadonlyMap<string, readonly string[]> {
  const tags = new Map<string, string[]>(
    graded.students.map(({ student, state, score }) => [student, score === 0 ? [state, "zero"] : [state]]),
  );
  for (const { id } of graded.assignment.rubric) {
    const [lost, open] = [tagFor("lost", id), tagFor("unscored", id)];
    for (const { student, lostOn, unscored } of graded.students) {
      if (lostOn.includes(id)) tags.get(student)?.push(lost);
      if (unscored.includes(id)) tags.get(student)?.push(open);
    }
  }
  for (const { key, mistakes } of tallies) {
    const missed = tagFor("check", key);
    for (const mistake of mistakes) {
      const tag = shown.get(mistake);
      for (const student of mistake.students) tags.get(student)?.push(missed, ...(tag ? [tag] : []));
    }
  }
  return tags;
}
