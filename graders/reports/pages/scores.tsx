import type { VNode } from "preact";
import { counted } from "../../model/wording.ts";
import type { GradedClass } from "../class/class.ts";
import { hasPoints, toHundredths } from "../wording.ts";

interface Bin {
  readonly from: number;
  final: number;
  soFar: number;
}

const MOST_BINS = 12;

/** A student who is absent or held has no score, and so is not a 0 here. */
export function Scores({ graded: { students, assignment } }: { graded: GradedClass }): VNode {
  const scored = students.filter(hasPoints);
  const points = scored.map(({ score, autoScore }) => score ?? autoScore).sort((a, b) => a - b);
  const middle = (points.length - 1) / 2;
  const pending = scored.filter(({ score }) => score === null).length;
  const soFar = pending > 0 ? " so far" : "";
  return (
    <section id="scores">
      <h2>Scores out of {assignment.total}</h2>
      <div class="card">
        {points.length === 0 ? (
          <p>Nobody has a score yet.</p>
        ) : (
          <>
            <dl class="stats">
              {stat(`median${soFar}`, ((points[Math.floor(middle)] ?? 0) + (points[Math.ceil(middle)] ?? 0)) / 2)}
              {stat(`mean${soFar}`, points.reduce((sum, each) => sum + each, 0) / points.length)}
              {stat(`of ${students.length} are final`, scored.length - pending)}
            </dl>
            <Histogram bins={binsOf(scored, assignment.total)} />
            {pending > 0 && <p class="quiet legend">Faint bars are pending: what the checks gave so far.</p>}
          </>
        )}
      </div>
    </section>
  );
}

function stat(label: string, value: number): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{toHundredths(value)}</dd>
    </div>
  );
}

/** Each bin starts at a round number. Full marks, and anything above, have the last one to themselves. */
function binsOf(students: GradedClass["students"], total: number): Bin[] {
  const scale = 10 ** Math.floor(Math.log10(Math.max(total, 1) / MOST_BINS));
  const step = scale * ([1, 2, 5].find((factor) => total / (scale * factor) <= MOST_BINS) ?? 10);
  const starts = Array.from({ length: Math.ceil(toHundredths(total / step)) }, (_, index) =>
    toHundredths(index * step),
  );
  const bins = [...starts, total].map((from) => ({ from, final: 0, soFar: 0 }));
  for (const { score, autoScore } of students) {
    const bin = bins.findLast(({ from }) => from <= (score ?? autoScore)) ?? bins[0];
    if (bin) bin[score === null ? "soFar" : "final"]++;
  }
  return bins;
}

function Histogram({ bins }: { bins: readonly Bin[] }): VNode {
  const tallest = Math.max(...bins.map(({ final, soFar }) => final + soFar));
  const height = (count: number): number => toHundredths((count / tallest) * 86);
  return (
    <ol class="histogram" aria-label="Students by score">
      {bins.map(({ from, final, soFar }, index) => {
        const next = bins[index + 1];
        const range = next ? `From ${from} to below ${next.from}` : "Full marks";
        const top = 100 - height(final + soFar);
        return (
          <li>
            <svg role="img">
              <title>{`${range}: ${counted(final + soFar, "student")}`}</title>
              <rect class="so-far" width="100%" y={`${top}%`} height={`${height(soFar)}%`} />
              <rect width="100%" y={`${100 - height(final)}%`} height={`${height(final)}%`} />
              <text x="50%" y={`${top}%`} dy="-5">
                {final + soFar || ""}
              </text>
            </svg>
            <span aria-hidden="true">{from}</span>
          </li>
        );
      })}
    </ol>
  );
}
