import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inPool } from "../../graders/grading/pool.ts";
import { grade, makeClass, recordGoldens } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

const INPUTS = "bench/course/fixtures/sums/inputs";
const VITEST = resolve("node_modules/vitest");

/** The baseline runs Vitest itself in each student's folder, with no sandbox. */
export const suite: Row = async (setting) => {
  const made = makeClass("bench/course", "sums", setting);
  cpSync(INPUTS, join(dirname(made.spec), "../fixtures/sums/inputs"), { recursive: true });
  const { seconds, folders } = await grade(await recordGoldens(made), setting);
  for (const folder of folders) {
    cpSync(INPUTS, folder, { recursive: true });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(VITEST, join(folder, "node_modules/vitest"));
  }
  const theirs = await secondsOf(() =>
    inPool(folders, setting.jobs, async (folder) => {
      await run(process.execPath, [join(VITEST, "vitest.mjs"), "run", "--root", folder]);
    }),
  );
  return [
    {
      work: `${setting.students} submissions, a Vitest suite of 20 tests`,
      ours: duration(seconds),
      theirs: `\`vitest run\` for each: ${duration(theirs)}`,
      figure: `${times(seconds / theirs)} the time`,
      target: "faster",
      holds: seconds < theirs,
    },
  ];
};
