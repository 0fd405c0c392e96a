import type { VNode } from "preact";
import { counted } from "../../model/wording.ts";
import type { StudentSummary } from "../class/summary.ts";
import { visible } from "../text/visible.ts";
import { hasPoints } from "../wording.ts";
import { Bar } from "./page.tsx";
import { type ClassView, STATES } from "./view.tsx";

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
      <th scope="row">
        <a href={view.addressOf(student)}>{view.nameOf(student)}</a>{" "}
        {name !== undefined && name !== student && <span class="quiet">{visible(student)}</span>}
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

function Filters({ view: { graded, tallies, shown } }: { view: ClassView }): VNode {
  const states = Object.entries(STATES).filter(([state]) => graded.students.some((each) => each.state === state));
  return (
    <select id="show">
      <option value="">everyone</option>
      {states.map(([state, label]) => (
        <option value={state}>{label}</option>
      ))}
      <option value="zero">scored 0</option>
      <optgroup label="Missed a check">
        {tallies.map(
          ({ key, mistakes }, index) => mistakes.length > 0 && <option value={`c${index}`}>{visible(key)}</option>,
        )}
      </optgroup>
      <optgroup label="Share a mistake">
        {[...shown].map(
          ([{ key, students }, tag]) =>
            students.length > 1 && (
              <option value={tag}>{`${visible(key)}: ${counted(students.length, "student")}`}</option>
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
  for (const [index, { mistakes }] of tallies.entries()) {
    for (const mistake of mistakes) {
      const tag = shown.get(mistake);
      for (const student of mistake.students) tags.get(student)?.push(`c${index}`, ...(tag ? [tag] : []));
    }
  }
  return tags;
}
