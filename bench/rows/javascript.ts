import { join } from "node:path";
import { inPool } from "../../graders/grading/pool.ts";
import { checksOf } from "../../graders/model/assignment.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { grade, makeClass, recordGoldens } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

const TARGET = 1.3;

/** The baseline starts the program once for each check, probes included, and judges nothing. */
export const javascript: Row = async (setting) => {
  const made = await recordGoldens(makeClass("bench/course", "words", setting));
  const { seconds, folders } = await grade(made, setting);
  const checks = checksOf((await loadSpec(made.spec)).assignment);
  const launches = folders.flatMap((folder) => checks.map(() => join(folder, "words.js")));
  const theirs = await secondsOf(() =>
    inPool(launches, setting.jobs, async (program) => {
      const { stdout } = await run(process.execPath, [program], { input: "a b a" });
      if (stdout !== "a 2\nb 1") throw new Error(`The program printed:\n${stdout}`);
    }),
  );
  return [
    {
      work: `${setting.students} JavaScript submissions, ${checks.length} checks each`,
      ours: duration(seconds),
      theirs: `${launches.length} launches of \`node words.js\`: ${duration(theirs)}`,
      figure: `${times(seconds / theirs)} the time`,
      target: `within ${TARGET} times`,
      holds: seconds / theirs <= TARGET,
    },
  ];
};
