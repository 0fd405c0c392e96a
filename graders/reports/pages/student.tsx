import picomatch from "picomatch";
import type { VNode } from "preact";
import { textToBytes } from "../../files/text.ts";
import { type Assignment, checksOf } from "../../model/assignment.ts";
import type { Observation, Observations } from "../../model/observation.ts";
import type { Result } from "../../model/result.ts";
import { counted, studentLabel } from "../../model/wording.ts";
import { textRows, transcriptLines } from "../text/rows.ts";
import { visible } from "../text/visible.ts";
import type { KeyedCheck } from "../wording.ts";
import { KeptFile } from "./files.tsx";
import { Comments, failureAnchor, type HandedIn, Sources, stylesFor } from "./handed-in.tsx";
import { Masthead, renderPage } from "./page.tsx";
import { Rubric, Score } from "./rubric.tsx";
import { Listing } from "./verdict.tsx";

export interface StaffView extends HandedIn {
  readonly assignment: Pick<Assignment, "rubric">;
  readonly result: Result;
  readonly observations?: Observations | undefined;
  /** The name of the student's feedback page, less `.html`. */
  readonly fileName: string;
}

const MOST_LINES = 200;
const MOST_KEPT_FILES = 20;

/** All that staff may want of one student, hidden checks too. It belongs in DIR/staff/, beside DIR/feedback/. */
export function renderStaffPage({ assignment, result, observations = {}, fileName, ...work }: StaffView): string {
  const keeps = new Map(checksOf(assignment).map(({ key, keep }) => [key, keep]));
  const anchorOf = (keyed: KeyedCheck): string | undefined => failureAnchor(work, keyed);
  const extrasOf = (keyed: KeyedCheck): VNode | undefined => {
    const observed = observations[keyed.key];
    if (observed?.kind !== "observed") return undefined;
    return <Evidence keyed={keyed} observation={observed.observation} keep={keeps.get(keyed.key) ?? []} />;
  };
  return renderPage(
    { title: `${studentLabel(result)}: ${result.title}`, styles: stylesFor(work) },
    <>
      <Masthead kicker={`${visible(result.title)} · for staff only`} title={studentLabel(result)}>
        <nav>
          <a href="../index.html#students">← The class</a>
          {!!work.files?.size && <a href="#source">Source</a>}
          <a href={`../feedback/${encodeURIComponent(fileName)}.html`}>What the student gets</a>
        </nav>
      </Masthead>
      <main>
        <Score result={result} />
        <Comments work={work} />
        <Rubric
          result={result}
          view={{ most: MOST_LINES, anchorOf, keeps: ({ key }) => !!keeps.get(key)?.length, extrasOf }}
        />
        <Sources work={work} result={result} />
      </main>
      <Footer result={result} />
    </>,
  );
}

/** The files that a check kept, and what its program printed. */
export function Evidence(props: { keyed: KeyedCheck; observation: Observation; keep: readonly string[] }): VNode {
  const { keyed, observation, keep } = props;
  const { turns, stdout, stderr, exit } = observation;
  const isKept = keep.length === 0 ? () => false : picomatch([...keep], { dot: true });
  const kept = Object.entries(observation.files).filter(([name]) => isKept(name));
  const most = keyed.check.status === "passed" ? 40 : MOST_LINES;
  const printed = turns ? transcriptLines(turns, most) : stdout === "" ? [] : textRows(stdout, most);
  return (
    <>
      {kept.slice(0, MOST_KEPT_FILES).map(([name, text]) => (
        <KeptFile name={name} bytes={textToBytes(text)} />
      ))}
      {kept.length > MOST_KEPT_FILES && <p>{counted(kept.length - MOST_KEPT_FILES, "more kept file")} not shown.</p>}
      {(printed.length > 0 || stderr !== "") && (
        <details>
          <summary>What the program printed</summary>
          {printed.length > 0 && <Listing label={turns ? "The conversation" : "stdout"} rows={printed} />}
          {stderr !== "" && <Listing label="stderr" rows={textRows(stderr, most)} />}
          {exit !== null && <p class="quiet">Exit status {exit}</p>}
        </details>
      )}
    </>
  );
}

function Footer({ result: { environment, autoScore, maxScore, rubric } }: { result: Result }): VNode | null {
  if (environment === undefined || rubric.every((line) => line.checks.length === 0)) return null;
  const tools = Object.entries(environment.tools).map(([tool, version]) => `${tool} ${version}`);
  const parts = [`Goldstar ${environment.goldstar}`, `sandbox: ${environment.sandbox}`, ...tools];
  return <footer>{visible(`The checks gave ${autoScore} of ${maxScore} · ${parts.join(" · ")}`)}</footer>;
}
