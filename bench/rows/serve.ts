import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import type { ChangedWork, OpenedWork, Overview } from "../../graders/app/protocol.ts";
import { openOutput } from "../../graders/store/output.ts";
import { GOLDSTAR, grade, makeClass, recordGoldens } from "../class.ts";
import { duration, type Figure, type Row } from "../row.ts";

const MARKERS = ["a", "b", "c", "d", "e"];
const STYLE = "  - { id: style, points: 4, manual: true, comments: [{ id: names, text: Names., deduct: 0.5 }] }\n";
/** In milliseconds, before each request. Nobody reads a program so quickly. */
const LONGEST_PAUSE = 500;
const TARGET = 0.1;

interface Timings {
  readonly opening: number[];
  readonly saving: number[];
  /** By student: what their line must come to. */
  readonly scores: Map<string, number>;
}

/** The class is five times `--students`. The server is killed at the end, and every mark is then looked for. */
export const serve: Row = async (setting) => {
  const students = MARKERS.length * setting.students;
  const made = await recordGoldens(makeClass("bench/course", "greeting", { ...setting, students }));
  const { out } = await grade(made, setting);
  appendFileSync(made.spec, STYLE);
  await execa(process.execPath, [GOLDSTAR, "grade", made.spec, made.submissions, "--out", out]);

  const flags = ["--port", "0", "--no-open", "--markers", MARKERS.join()];
  const server = execa(process.execPath, [GOLDSTAR, "serve", out, ...flags], { reject: false, stderr: "inherit" });
  const timings: Timings = { opening: [], saving: [], scores: new Map() };
  try {
    const printed = await Promise.race([once(server.stdout, "data"), server.then(() => "")]);
    const [, ...links] = String(printed).match(/http\S+/g) ?? [];
    await Promise.all(links.map((link) => markPile(link, timings)));
  } finally {
    server.kill("SIGKILL");
    await server;
  }
  const output = openOutput(out);
  const kept = [...timings.scores].filter(([id, score]) => output.result(id).rubric.at(-1)?.score === score).length;
  const among = `${MARKERS.length} markers at once, in a class of ${students}`;
  return [
    figureOf(`\`serve\`: saving a mark or a comment, ${among}`, timings.saving),
    figureOf(`\`serve\`: opening the next student, ${among}`, timings.opening),
    {
      ...{ work: "`serve`: marks after `kill -9`", ours: `${kept} kept`, theirs: `${students} students` },
      ...{ figure: `${students - kept} lost`, target: "none lost", holds: kept === students },
    },
  ];
};

/** For each student: opens the work, gives a stock comment on a line, and gives a mark. */
async function markPile(link: string, { opening, saving, scores }: Timings): Promise<void> {
  const timed = async <T>(times: number[], path: string, body?: object): Promise<T> => {
    await sleep(Math.random() * LONGEST_PAUSE);
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const start = performance.now();
    const response = await fetch(`${link}api/${path}`, body && post);
    const text = await response.text();
    times.push((performance.now() - start) / 1000);
    if (!response.ok) throw new Error(`${path}: ${text}`);
    return JSON.parse(text);
  };
  for (let id = (await timed<Overview>([], "overview")).next; id !== undefined; ) {
    const path = `work/${id}`;
    const { state, content } = await timed<OpenedWork>(opening, path);
    const [{ submission, label }, points] = [state, 1 + (scores.size % 4)];
    const place = { file: content.files[0]?.id, line: 1 };
    await timed(saving, path, { kind: "comment", id, stock: "style/names", submission, ...place });
    const marked = await timed<ChangedWork>(saving, path, {
      kind: "mark",
      item: "style",
      mark: `${points}`,
      submission,
    });
    scores.set(label, points - 0.5);
    id = marked.state.nextUnmarked;
  }
}

function figureOf(work: string, seconds: readonly number[]): Figure {
  const sorted = seconds.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
  return {
    work,
    ours: `median ${duration(at(0.5))}`,
    theirs: `slowest of ${sorted.length}: ${duration(at(1))}`,
    figure: `${duration(at(0.95))} at the 95th percentile`,
    target: `under ${duration(TARGET)}`,
    holds: at(0.95) < TARGET,
  };
}
