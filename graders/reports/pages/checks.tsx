import type { VNode } from "preact";
import type { Check } from "../../model/check.ts";
import { counted } from "../../model/wording.ts";
import { decideCommand, exampleOf, suspicion } from "../class/class.ts";
import { type CheckTally, type Mistake, topMistakes } from "../class/mistakes.ts";
import { cut, visible } from "../text/visible.ts";
import { percent } from "../wording.ts";
import { Bar } from "./page.tsx";
import { Aside, Comment, Explanation } from "./verdict.tsx";
import { type ClassView, Names } from "./view.tsx";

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
                <a href={`#${view.shown.get(mistake)}`}>{visible(example?.title ?? mistake.key)}</a>
                {alsoIn.length > 0 && ` and ${counted(alsoIn.length, "other check")}`}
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
  const tallies = new Map(view.tallies.map((tally, index) => [tally.key, { tally, tag: `c${index}` }]));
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
                const found = tallies.get(check.key);
                return found && <CheckRow view={view} check={check} {...found} />;
              })}
            </>
          ))}
      </div>
    </section>
  );
}

function CheckRow({
  view,
  check,
  tally,
  tag,
}: {
  view: ClassView;
  check: Check;
  tally: CheckTally;
  tag: string;
}): VNode {
  const { passed, judged, mistakes } = tally;
  const share = judged === 0 ? 0 : passed / judged;
  const count = (some: readonly Mistake[]): number => some.reduce((sum, { students }) => sum + students.length, 0);
  const awaiting = count(mistakes.filter(({ status }) => status === "review"));
  const rest = mistakes.filter((mistake) => !view.shown.has(mistake));
  const head = (
    <>
      <span class="title">
        {visible(check.title)} {check.hidden && <span class="tag">hidden</span>}{" "}
        {mistakes.some(({ suspect }) => suspect) && <span class="tag suspect">check the spec</span>}{" "}
        {awaiting > 0 && <span class="tag pending">{awaiting} to decide</span>}
      </span>
      <Bar share={share} tone={share >= 0.75 ? "good" : share >= 0.5 ? "gold" : "bad"} />
      <span class="points">{judged === 0 ? "" : percent(share)}</span>
      <span class="points quiet">{judged === 0 ? "not run" : `${passed} of ${judged}`}</span>
    </>
  );
  if (mistakes.length === 0) return <div class="rate">{head}</div>;
  return (
    <details>
      <summary class="rate">{head}</summary>
      <div class="mistakes">
        {mistakes.map((mistake) => view.shown.has(mistake) && <Group view={view} mistake={mistake} />)}
        <p>
          {rest.length > 0 &&
            `${counted(count(rest), "more student")} missed it in ${counted(rest.length, "other way")}. `}
          <button type="button" data-show={tag}>
            List everyone who missed {visible(check.key)}
          </button>
        </p>
      </div>
    </details>
  );
}

function Group({ view, mistake }: { view: ClassView; mistake: Mistake }): VNode {
  const example = exampleOf(mistake, view.graded);
  const command = decideCommand(mistake, view.graded.folder);
  const tag = view.shown.get(mistake) ?? "";
  return (
    <article class="mistake" id={tag}>
      <h4>
        {counted(mistake.students.length, "student")}{" "}
        {mistake.status === "review" && <span class="tag pending">to decide</span>}
      </h4>
      <Names view={view} students={mistake.students} checkKey={mistake.key} tag={tag} />
      <Aside label="Likely a fault in the spec" text={suspicion(mistake)} />
      {example && <Explanation check={{ ...example, hint: undefined }} most={16} />}
      <Comment text={example?.comment} />
      {command && (
        <figure>
          <figcaption>Decide once for the whole group</figcaption>
          <pre class="command">{visible(command)}</pre>
        </figure>
      )}
    </article>
  );
}
