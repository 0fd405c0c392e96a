import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Lean } from "../../marking/agreement.ts";
import { counted } from "../../model/wording.ts";
import type { Disagreement, Evenness, GivenScore, LineEvenness, UnlikeMarks } from "../protocol.ts";
import { useLoaded } from "./api.ts";
import { useWindowEvent } from "./keys.ts";
import { figure, LinkTo, Waiting } from "./parts.tsx";
import { RegradeDialog } from "./regrade.tsx";
import { UNDONE } from "./stored.ts";
import { sendChange } from "./use-work.ts";

/** Krippendorff's own bounds for relying on data, and for drawing tentative conclusions from it. */
const [GOOD, FAIR] = [0.8, 0.667];
const FEW_PAIRS = 10;

export function EvennessPage(): VNode {
  const loaded = useLoaded<Evenness>("instructor/evenness");
  useWindowEvent(UNDONE, loaded.reload);
  const { data } = loaded;
  return (
    <main class="page">
      <h1>Evenness</h1>
      <p class="lead">Would a student have got the same mark from another marker?</p>
      {data === undefined ? (
        <Waiting loaded={loaded} />
      ) : (
        <>
          {data.lines.length === 0 && <p class="waiting">The rubric has no line that is marked by hand.</p>}
          <div class="columns">
            {data.lines.map((line) => (
              <Line line={line} isDoubled={data.double > 0} />
            ))}
          </div>
          <Disagreements all={data.disagreements} onSettled={loaded.reload} />
          <LikeCode />
        </>
      )}
    </main>
  );
}

function Line({
  line: { title, outOf, alpha, pairs, same, leans },
  isDoubled,
}: {
  line: LineEvenness;
  isDoubled: boolean;
}): VNode {
  const [tone, word] =
    alpha === undefined
      ? []
      : alpha >= GOOD
        ? ["graded", "good"]
        : alpha >= FAIR
          ? ["pending", "fair"]
          : ["held", "poor"];
  return (
    <section class="card score">
      <h2>
        {title} <span class="quiet small">out of {outOf}</span>
      </h2>
      {alpha !== undefined && (
        <p class="figure">
          {figure(alpha)} <small>Krippendorff's alpha</small>{" "}
          <span class={pairs < FEW_PAIRS ? "tag" : `tag ${tone}`}>
            {pairs < FEW_PAIRS ? "too few to rely on" : word}
          </span>
        </p>
      )}
      <p class="quiet">
        {pairs > 0 && `Both markers gave the same mark on ${same} of ${counted(pairs, "submission")}.`}
        {pairs === 0 &&
          (isDoubled ? "Nothing has both its marks yet." : "To measure agreement, serve with --double 10%.")}
      </p>
      {leans.length > 0 && (
        <table>
          <caption class="quiet small">
            Lean is in points above the team's mean, for work with the same automatic score.
          </caption>
          <thead>
            <tr>
              <th>Marker</th>
              <th class="number">Marks</th>
              <th class="number">Mean</th>
              <th class="number">Lean</th>
            </tr>
          </thead>
          <tbody>{leans.map(leanRow)}</tbody>
        </table>
      )}
    </section>
  );
}

function leanRow({ marker, count, mean, lean, margin }: Lean): VNode {
  const isClear = margin !== undefined && Math.abs(lean) > Math.max(margin, 0.005);
  return (
    <tr>
      <td>
        {marker} {isClear && <span class="tag pending">{lean > 0 ? "generous" : "harsh"}</span>}
      </td>
      <td class="number">{count}</td>
      <td class="number">{figure(mean)}</td>
      <td class="number">
        {lean >= 0.005 && "+"}
        {figure(lean)} {margin !== undefined && <span class="quiet">± {figure(margin)}</span>}
      </td>
    </tr>
  );
}

function Disagreements({ all, onSettled }: { all: readonly Disagreement[]; onSettled(): Promise<void> }): VNode {
  const [open, setOpen] = useState<Disagreement>();
  const reasonFor = ({ first, second }: Disagreement): string =>
    `Settled between ${first.score} from ${first.marker} and ${second.score} from ${second.marker}.`;
  const take = (each: Disagreement, { marker, score }: GivenScore): VNode => {
    const change = { kind: "regrade", item: each.line.id, mark: String(score), reason: reasonFor(each) } as const;
    return (
      <button
        type="button"
        aria-pressed={each.settled?.score === score}
        onClick={() => sendChange(each.work, each.submission, change, "settled", onSettled)}
      >
        {figure(score)} from {marker}
      </button>
    );
  };
  return (
    <section>
      <h2>Disagreements</h2>
      <p class="quiet">
        {all.length === 0
          ? "There are none so far."
          : "The first mark counts until you settle it. Press the one that is to stand."}
      </p>
      <ul class="groups">
        {all.map((each) => (
          <li class="card buttons">
            <LinkTo work={each.work} />
            <span class="quiet">{each.line.title}</span>
            <span class={each.settled ? "tag decided" : "tag pending"}>
              {each.settled ? `settled at ${figure(each.settled.score)}` : "open"}
            </span>
            <span class="points buttons">
              {take(each, each.first)}
              {take(each, each.second)}
              <button type="button" onClick={() => setOpen(each)}>
                Another mark
              </button>
            </span>
          </li>
        ))}
      </ul>
      {open && (
        <RegradeDialog
          title={`Settle ${open.work.label}`}
          subject={`${open.work.id} ${open.line.id}`}
          choices={[open.line]}
          start={{ item: open.line.id, mark: "", reason: reasonFor(open) }}
          onSave={(change) => sendChange(open.work, open.submission, change, "settled", onSettled)}
          onClose={() => setOpen(undefined)}
        />
      )}
    </section>
  );
}

function LikeCode(): VNode {
  const loaded = useLoaded<UnlikeMarks[]>("instructor/unlike-marks");
  return (
    <section>
      <h2>Like code with unlike marks</h2>
      {loaded.data === undefined && <Waiting loaded={loaded} text="Comparing the class's code…" />}
      {loaded.data?.length === 0 && <p class="quiet">There is none so far.</p>}
      <ul class="groups">
        {loaded.data?.map(({ line, similarity, sides }) => (
          <li class="card buttons">
            {sides.map((side) => (
              <span>
                <LinkTo work={side} /> got <b>{figure(side.score)}</b> from {side.marker}.
              </span>
            ))}
            <span class="points quiet">
              {line.title}, {Math.round(similarity * 100)}% alike
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
