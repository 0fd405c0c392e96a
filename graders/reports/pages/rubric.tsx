import type { ComponentChildren, VNode } from "preact";
import type { LineResult, Result } from "../../model/result.ts";
import { findRepeats } from "../repeats.ts";
import { visible } from "../text/visible.ts";
import {
  caveats,
  type Entry,
  entriesIn,
  entriesOf,
  fullTitle,
  hasPoints,
  headline,
  pointsOf,
  STANDINGS,
  type Standing,
  SYMBOLS,
  signed,
  standingOf,
} from "../wording.ts";
import { Bar } from "./page.tsx";
import { Aside, Comment, Explanation, Prose } from "./verdict.tsx";

/** How a page shows the checks: staff see longer texts than students, and more below each. */
export interface CheckView {
  readonly most: number;
  readonly anchorOf?: (entry: Entry) => string | undefined;
  /** Whether its extras are worth a look even when it passed. */
  readonly keeps?: (entry: Entry) => boolean;
  readonly extrasOf?: (entry: Entry) => ComponentChildren;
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
      {result.notes.map((note) => (
        <Aside label="Note" text={note} />
      ))}
    </section>
  );
}

export function Rubric({ result, view }: { result: Result; view: CheckView }): VNode | null {
  const entries = entriesOf(result);
  if (!hasPoints(result) && entries.length === 0) return null;
  const repeats = findRepeats(entries);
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

export function Badge({ standing }: { standing: Standing }): VNode {
  return (
    <span class={`badge ${standing}`} role="img" aria-label={STANDINGS[standing]}>
      {SYMBOLS[standing]}
    </span>
  );
}

interface Shared {
  readonly repeats: ReadonlyMap<string, Entry>;
  readonly view: CheckView;
}

/** A line with nothing to tell is folded, so that the failures are not buried under the passes. */
function Line({ line, repeats, view }: Shared & { line: LineResult }): VNode {
  const entries = entriesIn(line);
  const tells = (entry: Entry): boolean =>
    entry.check.status !== "passed" || entry.check.comment !== undefined || (view.keeps?.(entry) ?? false);
  const open = entries.some(tells) || line.comment !== undefined;
  const head = (
    <>
      <Badge standing={standingOf(line)} />
      <h3>
        {visible(line.title)} {line.manual && <span class="tag">marked by hand</span>}
      </h3>
      <span class="points">{pointsOf(line)}</span>
    </>
  );
  if (entries.length === 0) {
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
        {entries.map((entry) => (
          <Check entry={entry} repeats={repeats} view={view} />
        ))}
      </ul>
    </details>
  );
}

function Check({ entry, repeats, view }: Shared & { entry: Entry }): VNode {
  const { key, check, line } = entry;
  const first = repeats.get(key);
  return (
    <li id={checkAnchor(key)}>
      <div class="row">
        <Badge standing={check.status} />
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
          <Explanation check={check} most={view.most} anchor={view.anchorOf?.(entry)} />
        )}
        <Comment text={check.comment} />
        {view.extrasOf?.(entry)}
      </div>
    </li>
  );
}

function Totals({ result }: { result: Result }): VNode {
  return (
    <div class="card totals">
      {result.adjustments.map(({ reason, points, author }) => (
        <p class="row">
          <span>
            {visible(reason)} {author && <span class="quiet">({visible(author)})</span>}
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
