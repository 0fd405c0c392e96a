import type { VNode } from "preact";
import type { Place, WorkContent, WorkState } from "../protocol.ts";
import { request, saving, useStatus } from "./api.ts";
import { figure, Markup } from "./parts.tsx";
import { placeText } from "./selection.ts";
import { remember } from "./stored.ts";

const SYMBOLS: Readonly<Record<string, string>> = { passed: "✓", failed: "✗", review: "?", error: "!" };
const MOST_OPEN = 2;

export function ChecksPanel(props: {
  state: WorkState;
  content: WorkContent;
  onGoTo(place: Place): void;
}): VNode | null {
  const { checks, passed, checkCount } = props.content;
  if (checkCount === 0) return null;
  return (
    <section>
      <h2 class="row">
        Checks
        <span class="points quiet small">
          {passed} of {checkCount} passed, for {figure(props.state.autoScore)} points
        </span>
      </h2>
      {checks.map(({ key, title, status, html, place }, index) => (
        <details key={key} class="card line" open={index < MOST_OPEN || status === "review" || status === "passed"}>
          <summary class="row">
            <span class={`badge ${status}`} role="img" aria-label={status}>
              {SYMBOLS[status] ?? "-"}
            </span>
            <span class="check-title">{title}</span>
          </summary>
          <Markup html={html} />
          {place && (
            <button type="button" onClick={() => props.onGoTo(place)}>
              Go to {placeText(place)}
            </button>
          )}
        </details>
      ))}
    </section>
  );
}

/** For a held student with two versions, or one whose version was chosen. */
export function VersionChoice(props: {
  state: WorkState;
  content: WorkContent;
  onChosen(): Promise<void>;
}): VNode | null {
  const { versions, isChosenVersion } = props.content;
  const { id, submission } = props.state;
  const isBusy = useStatus().saving > 0;
  if (!versions && !isChosenVersion) return null;
  const choose = (side: string, said: string) => (): Promise<boolean> =>
    saving(said, async () => {
      const path = `instructor/version/${id}`;
      await request(path, { submission, side });
      if (side !== "neither")
        remember({ what: "choice of a version", path, body: { submission, side: "neither" }, page: location.hash });
      await props.onChosen();
    });
  return (
    <section class="card versions" aria-label="Versions">
      <p class="strong">{versions ? "Which version is to be graded?" : "This is the version that was chosen."}</p>
      <p class="buttons">
        {versions?.names.map((name, index) => (
          <button type="button" disabled={isBusy} onClick={choose(index === 0 ? "a" : "b", `Graded ${name}`)}>
            Grade {index === 0 ? "A" : "B"}: {name}
          </button>
        ))}
        {isChosenVersion && (
          <button type="button" onClick={choose("neither", "The choice was taken back")}>
            Take the choice back
          </button>
        )}
        {isBusy && <span class="quiet">Grading…</span>}
      </p>
      {versions && <Markup html={versions.difference} />}
    </section>
  );
}
