import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Marking } from "../../graders/marking/marking.ts";
import { GOLDSTAR, grade, makeClass, recordGoldens } from "../class.ts";
import { mediansOf, run } from "../measure.ts";
import { duration, type Figure, type Row, type Setting, times } from "../row.ts";

const [SMALL, LARGE] = [20, 1000];
const ROUNDS = 9;
const STUDENT = "synthetic-7";
const SIGNED = { marker: "bench", reason: "Timed." };

/** Each timed mark moves a score, in a class where everyone has a mark already. */
export const marks: Row = async (setting) => {
  const [large, small] = [await markedClass(setting, LARGE), await markedClass(setting, SMALL)];
  const compared = async (work: string, markerIn: (out: string) => Promise<() => Promise<void>>): Promise<Figure> => {
    const { ours, theirs } = await mediansOf(ROUNDS, await markerIn(large), await markerIn(small));
    return {
      work: `${work}, in a class of ${LARGE}`,
      ours: duration(ours),
      theirs: `${SMALL}: ${duration(theirs)}`,
      figure: times(ours / theirs),
      target: "at most 3 times",
      holds: ours / theirs <= 3,
    };
  };
  return [await compared("`marks set`", byCommand), await compared("One mark from a running process", inProcess)];
};

async function markedClass(setting: Setting, students: number): Promise<string> {
  const made = await recordGoldens(makeClass("bench/course", "greeting", { ...setting, students }));
  const { out, folders } = await grade(made, setting);
  const rows = folders.map((folder) => `${basename(folder)},(score),1,${SIGNED.marker},${SIGNED.reason}\n`);
  writeFileSync(`${out}.csv`, `student,item,mark,marker,reason\n${rows.join("")}`);
  await run(process.execPath, [GOLDSTAR, "marks", "merge", out, `${out}.csv`]);
  return out;
}

async function byCommand(out: string): Promise<() => Promise<void>> {
  let round = 0;
  return async () => {
    const score = String(++round / 10);
    const signed = ["--marker", SIGNED.marker, "--reason", SIGNED.reason];
    await run(process.execPath, [GOLDSTAR, "marks", "set", out, STUDENT, score, ...signed]);
    const isThere = readFileSync(join(out, "grades.csv"), "utf8").includes(`\n${STUDENT},graded,${score},`);
    if (!isThere) throw new Error(`The mark did not reach grades.csv in ${out}.`);
  };
}

async function inProcess(out: string): Promise<() => Promise<void>> {
  const marking = await Marking.open(out);
  let round = 0;
  return async () => {
    const score = ++round / 10;
    const { result } = await marking.setMark({ student: STUDENT }, String(score), SIGNED);
    if (result.score !== score) throw new Error(`The mark did not reach the result in ${out}.`);
  };
}
