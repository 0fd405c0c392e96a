import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inPool } from "../../graders/grading/pool.ts";
import { grade, makeClass, recordGoldens } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

const TARGET = 4;

/** Every other student has a wrong query, since a failure also costs its second opinion and its feedback. */
export const sql: Row = async (setting) => {
  const made = await recordGoldens(makeClass("bench/course", "shelf", setting));
  const faulty = made.folders.filter((_, number) => number % 2 === 1);
  for (const [number, folder] of faulty.entries())
    writeFileSync(join(folder, "1.sql"), `SELECT title FROM books WHERE year = ${1991 + (number % 20)};\n`);
  const { seconds, folders } = await grade({ ...made, faulty: faulty.length }, setting);
  const theirs = await secondsOf(() =>
    inPool(folders, setting.jobs, async () => void (await run(process.execPath, ["-e", ""]))),
  );
  return [
    {
      work: `${setting.students} SQL submissions, 10 queries each`,
      ours: duration(seconds),
      theirs: `${folders.length} starts of an empty Node: ${duration(theirs)}`,
      figure: `${times(seconds / theirs)} the time`,
      target: `within ${TARGET} times`,
      holds: seconds / theirs <= TARGET,
    },
  ];
};
