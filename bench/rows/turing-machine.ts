import { readFileSync, writeFileSync } from "node:fs";
import { type GradedClass, grade, makeClass, warmUpJava } from "../class.ts";
import { javacAndJunit } from "../javac.ts";
import { throughputOver } from "../measure.ts";
import { duration, type Row, type Setting } from "../row.ts";

export const turingMachine: Row = async (setting) => [
  {
    work: `${setting.students} \`turing-machine\` submissions`,
    ...(await throughputOver(javacAndJunit(setting.scratch), await firstGrading(setting), 12, setting)),
  },
];

/** The total changes too, so every student's score moves and all their files are written again. */
export const regrade: Row = async (setting) => {
  const first = await firstGrading(setting);
  const spec = readFileSync(first.spec, "utf8");
  const changed = spec.replace("total: 100", "total: 105").replace("points: 20", "points: 25");
  if (changed === spec) throw new Error("The points of turing-machine are no longer those that the benchmark changes.");
  writeFileSync(first.spec, changed);
  const again = await grade(first, setting);
  if (!/Checks that had to run: 0$/m.test(again.stderr)) throw new Error(`The regrade ran checks: ${again.stderr}`);
  const share = again.seconds / first.seconds;
  return [
    {
      work: `Regrading ${setting.students} after a change of points`,
      ours: duration(again.seconds),
      theirs: `the first grading: ${duration(first.seconds)}`,
      figure: `${(share * 100).toFixed(1)}%`,
      target: "under 5%",
      holds: share < 0.05,
    },
  ];
};

let graded: Promise<GradedClass> | undefined;

function firstGrading(setting: Setting): Promise<GradedClass> {
  graded ??= warmUpJava(setting).then(() => grade(makeClass(".", "turing-machine", setting), setting));
  return graded;
}
