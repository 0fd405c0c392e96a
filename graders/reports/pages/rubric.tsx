import type { ComponentChildren, VNode } from "preact";
import type { LineResult, Result } from "../../model/result.ts";
import { findRepeats } from "../repeats.ts";
import { visible } from "../text/visible.ts";
import {
  caveats,
  commitSentence,
  fullTitle,
  hasPoints,
  headline,
  type KeyedCheck,
  keyedChecksIn,
  keyedChecksOf,
  type LineStatus,
  lineStatusOf,
  pointsOf,
  STATUS_NAMES,
  SYMBOLS,
  signed,
} from "../wording.ts";
import { Bar } from "./page.tsx";
import { Aside, Comment, Explanation, Prose } from "./verdict.tsx";

/** How a page shows the checks: staff see longer texts than students, and more below each. */
export interface RubricOptions {
  readonly most: number;
  readonly anchorOf?: (keyed: KeyedCheck) => string | undefined;
  /** Whether its extras are worth a look even when it passed. */
  readonly keeps?: (keyed: KeyedCheck) => boolean;
  readonly extrasOf?: (keyed: KeyedCheck) => ComponentChildren;
}

export function Score({ result }: { result: Result }): VNode {
  const { score, maxScore, state, reason } = result;
  return (
    <section class="card score" aria-label="Score">
      {score === null ? (
        <>
          <p class="figure small">{hasPoints(result) ? "Not final yet" : "No score"}</p>
          <Prose
            text={[
              headline(result).replace(/^No score: (.)/, (_, first) => first.toUpperCase()),
              ...caveats(result),
            ].join(" ")}
          />
          {state === "pending" && <Prose text={reason} />}
        </>
      ) : (
        <>
          <p class="figure">
            {score} <small>of {maxScore} points</small>
          </p>
          <Bar share={maxScore > 0 ? score / maxScore : 1} tone="gold" />
        </>
      )}
      {result.commit && <Aside label="From git" text={commitSentence(result.commit)} />}
      {result.notes.map((note) => (
        <Aside label="Note" text={note} />
      ))}
    </section>
  );
}

export function Rubric({ result, view }: { result: Result; view: RubricOptions }): VNode | null {
  const keyedChecks = keyedChecksOf(result);
  if (!hasPoints(result) && keyedChecks.length === 0) return null;
  const repeats = findRepeats(keyedChecks);
  return (
    <section>
      <h2>Rubric</h2>
      {result.rubric.map((line) => (
        <Line line={line} repeats={repeats} view={view} />
      ))}
      {(result.adjustments.length > 0 || result.score !== null) && <Totals result={result} />}
    </section>
  );
}

export function checkAnchor(key: string): string {
  return `check-${key.replace(/[^\w/-]/g, (character) => `.${character.charCodeAt(0)}.`)}`;
}

export function Badge({ status }: { status: LineStatus }): VNode {
  return (
    <span class={`badge ${status}`} role="img" aria-label={STATUS_NAMES[status]}>
      {SYMBOLS[status]}
    </span>
  );
}

interface Shared {
  readonly repeats: ReadonlyMap<string, KeyedCheck>;
  readonly view: RubricOptions;
}

/** A line with nothing to tell is folded, so that the failures are not buried under the passes. */
function Line({ line, repeats, view }: Shared & { line: LineResult }): VNode {
  const keyedChecks = keyedChecksIn(line);
  const tells = (keyed: KeyedCheck): boolean =>
    keyed.check.status !== "passed" || keyed.check.comment !== undefined || (view.keeps?.(keyed) ?? false);
  const open = keyedChecks.some(tells) || line.comment !== undefined;
  const head = (
    <>
      <Badge status={lineStatusOf(line)} />
      <h3>
        {visible(line.title)} {line.manual && <span class="tag">marked by hand</span>}
      </h3>
      <span class="points">{pointsOf(line)}</span>
    </>
  );
  if (keyedChecks.length === 0) {
    return (
      <article class="card line">
        <header class="row">{head}</header>
        <Comment text={line.comment} />
      </article>
    );
  }
  return (
    <details class="card line" open={open}>
      <summary class="row">{head}</summary>
      <Comment text={line.comment} />
      <ul class="checks">
        {keyedChecks.map((keyed) => (
          <Check keyed={keyed} repeats={repeats} view={view} />
        ))}
      </ul>
    </details>
  );
}

function Check({ keyed, repeats, view }: Shared & { keyed: KeyedCheck }): VNode {
  const { key, check, line } = keyed;
  const first = repeats.get(key);
  return (
    <li id={checkAnchor(key)}>
      <div class="row">
        <Badge status={check.status} />
        <span class={check.status === "passed" ? undefined : "strong"}>
          {visible(check.title)} {check.hidden && <span class="tag">hidden</span>}
        </span>
        {line.checks.length > 1 && check.maxScore > 0 && (
          <span class="points quiet">{`${check.score ?? "?"}/${check.maxScore}`}</span>
        )}
      </div>
      <div class="under">
        {first && (
          <p>
            Fails for the same reason as <a href={`#${checkAnchor(first.key)}`}>{visible(fullTitle(first))}</a>.
          </p>
        )}
        {!first && check.status !== "passed" && (
          <Explanation check={check} most={view.most} anchor={view.anchorOf?.(keyed)} />
        )}
        <Comment text={check.comment} />
        {view.extrasOf?.(keyed)}
      </div>
    </li>
  );
}

function Totals({ result }: { result: Result }): VNode {
  return (
    <div class="card totals">
      {result.adjustments.map(({ reason, points, marker }) => (
        <p class="row">
          <span>
            {visible(reason)} {marker && <span class="quiet">({visible(marker)})</span>}
          </span>
          <span class="points">{signed(points)}</span>
        </p>
      ))}
      {result.score !== null && (
        <p class="row strong">
          <span>Total</span>
          <span class="points">{`${result.score}/${result.maxScore}`}</span>
        </p>
      )}
    </div>
  );
}
