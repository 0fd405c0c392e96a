import type { VNode } from "preact";
import type { Check } from "../../model/check.ts";
import { counted } from "../../model/wording.ts";
import { decisionsAbout, exampleOf, isDecided } from "../class/class.ts";
import { type CheckTally, type Mistake, topMistakes } from "../class/mistakes.ts";
import { cut, visible } from "../text/visible.ts";
import { percent } from "../wording.ts";
import { DecisionTag, Group, SettledGroup } from "./group.tsx";
import { Bar } from "./page.tsx";
import { type ClassView, tagFor } from "./view.tsx";

const FEW = 5;

/** The largest groups, each a link to its place among the checks. */
export function TopMistakes({ view }: { view: ClassView }): VNode {
  const top = topMistakes(view.tallies, FEW);
  return (
    <section id="mistakes">
      <h2>Shared mistakes</h2>
      <ol class="card top">
        {top.length === 0 && "No two students went wrong in the same way."}
        {top.map(({ mistake, alsoIn }) => {
          const example = exampleOf(mistake, view.graded);
          return (
            <li>
              <b>{counted(mistake.students.length, "student")}</b>
              <p>
                <a href={`#${view.shown.get(mistake)}`}>{view.titleOf(mistake.key)}</a>
                {alsoIn.length > 0 && ` and ${counted(alsoIn.length, "other check")}`}{" "}
                <DecisionTag view={view} mistake={mistake} />
                <br />
                <span class="quiet">{cut(visible(example?.reason ?? ""), 160)}</span>
              </p>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

/** The pass rate of each check. One that somebody missed opens to show how. */
export function Checks({ view }: { view: ClassView }): VNode {
  const tallies = new Map(view.tallies.map((tally) => [tally.key, tally]));
  return (
    <section id="checks">
      <h2>Checks</h2>
      <div class="card flush">
        {view.graded.assignment.rubric
          .filter(({ checks }) => checks.length > 0)
          .map((line) => (
            <>
              <h3 class="band">
                {visible(line.title)} <span class="quiet">{counted(line.points, "point")}</span>
              </h3>
              {line.checks.map((check) => {
                const tally = tallies.get(check.key);
                return tally && <CheckRow view={view} check={check} tally={tally} />;
              })}
            </>
          ))}
      </div>
    </section>
  );
}

function CheckRow({ view, check, tally }: { view: ClassView; check: Check; tally: CheckTally }): VNode {
  const { passed, judged, mistakes } = tally;
  const share = judged === 0 ? 0 : passed / judged;
  const count = (some: readonly Mistake[]): number => some.reduce((sum, { students }) => sum + students.length, 0);
  const awaiting = count(mistakes.filter(({ status }) => status === "review"));
  const rest = mistakes.filter((mistake) => !view.shown.has(mistake));
  const decided = new Set(view.graded.decisionsOn?.(check.key).map(({ group }) => group));
  const withMistake = mistakes.flatMap((mistake) =>
    view.shown.has(mistake) ? decisionsAbout(mistake, view.graded) : [],
  );
  const settled = [...decided].filter((id) => !withMistake.some(({ group }) => group === id));
  const head = (
    <>
      <span class="title">
        {visible(check.title)} {check.hidden && <span class="tag">hidden</span>}{" "}
        {mistakes.some((mistake) => mistake.suspect && !isDecided(mistake, view.graded)) && (
          <span class="tag suspect">check the spec</span>
        )}{" "}
        {awaiting > 0 && <span class="tag pending">{awaiting} to decide</span>}{" "}
        {decided.size > 0 && <span class="tag decided">{counted(decided.size, "group")} decided</span>}
      </span>
      <Bar share={share} tone={share >= 0.75 ? "good" : share >= 0.5 ? "gold" : "bad"} />
      <span class="points">{judged === 0 ? "" : percent(share)}</span>
      <span class="points quiet">{judged === 0 ? "not run" : `${passed} of ${judged}`}</span>
    </>
  );
  if (mistakes.length + settled.length === 0) return <div class="rate">{head}</div>;
  return (
    <details>
      <summary class="rate">{head}</summary>
      <div class="mistakes">
        {mistakes.map((mistake) => view.shown.has(mistake) && <Group view={view} mistake={mistake} />)}
        {settled.map((group) => (
          <SettledGroup view={view} checkKey={check.key} group={group} />
        ))}
        <p>
          {rest.length > 0 &&
            `${counted(count(rest), "more student")} missed it in ${counted(rest.length, "other way")}. `}
          {mistakes.length > 0 && (
            <button type="button" data-show={tagFor("check", check.key)}>
              List everyone who missed this check
            </button>
          )}
        </p>
      </div>
    </details>
  );
}
