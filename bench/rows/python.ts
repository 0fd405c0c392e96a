import { findTools } from "../../graders/languages/tools.ts";
import { type Assignment, checksOf } from "../../graders/model/assignment.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { GOLDSTAR, grade, makeClass, recordGoldens } from "../class.ts";
import { type Baseline, mediansOf, run, throughputOver } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

const MOST_STUDENTS = 100;
const TARGETS = { dialogues: 1, pandas: 4, check: 1.4 };

/** The baseline pipes each dialogue's lines into a new interpreter, and has no sandbox. It is timed on the whole class. */
export const python: Row = async (given) => {
  const students = Math.min(given.students, MOST_STUDENTS);
  const setting = { ...given, students, sample: students };
  const graded = await grade(await recordGoldens(makeClass("bench/course", "guess", setting)), setting);
  const { assignment } = await loadSpec(graded.spec);
  const interpreter = await interpreterFor(assignment);
  const inputs = checksOf(assignment).map(({ action }) =>
    (action.kind === "dialogue" ? action.steps : []).map((step) => ("send" in step ? `${step.send}\n` : "")).join(""),
  );
  const baseline: Baseline = {
    name: "`python3` for each dialogue",
    async grade(folder) {
      for (const input of inputs) {
        const { stdout } = await run(interpreter, ["guess.py"], { cwd: folder, input });
        if (!stdout.endsWith("3 tries.")) throw new Error(`guess.py printed:\n${stdout}`);
      }
    },
  };
  const work = `${students} Python submissions, ${inputs.length} dialogues of three turns each`;
  return [{ work, ...(await throughputOver(baseline, graded, TARGETS.dialogues, setting)) }];
};

export const pandas: Row = async (given) => {
  const students = Math.min(given.students, MOST_STUDENTS);
  const setting = { ...given, students, sample: Math.min(given.sample, students) };
  const graded = await grade(await recordGoldens(makeClass("bench/course", "sales", setting)), setting);
  const { assignment } = await loadSpec(graded.spec);
  const interpreter = await interpreterFor(assignment);
  const probes = checksOf(assignment).map(({ action, scene }) =>
    ["show = print", scene.setup, action.kind === "probe" && action.code].join("\n"),
  );
  const baseline: Baseline = {
    name: "`python3` for each probe",
    async grade(folder) {
      for (const probe of probes) {
        const { stdout } = await run(interpreter, ["-B", "-c", probe], { cwd: folder });
        if (!(Number(stdout) > 0)) throw new Error(`The probe printed:\n${stdout}`);
      }
    },
  };
  const work = `${students} Python submissions, ${probes.length} probes that import pandas`;
  return [{ work, ...(await throughputOver(baseline, graded, TARGETS.pandas, setting)) }];
};

export const pythonCheck: Row = async (setting) => {
  const { spec, folders } = await recordGoldens(makeClass("bench/course", "guess", { ...setting, students: 1 }));
  const command = [GOLDSTAR, "check", spec, folders[0] ?? "", "--sandbox", "namespaces", "--format", "json"];
  const checking = (passes: number, options: readonly string[]) => async (): Promise<void> => {
    const { stdout } = await run(process.execPath, [...command, ...options]);
    const statuses = JSON.parse(stdout).rubric[0].checks.map(({ status }: { status: string }) => status);
    if (statuses.filter((status: string) => status === "passed").length !== passes) throw new Error(stdout);
  };
  const { ours, theirs } = await mediansOf(11, checking(10, []), checking(1, ["--only", "playing/game-1"]));
  return [
    {
      work: "A student's `check` of 10 Python dialogues",
      ours: duration(ours),
      theirs: `\`--only\` one of them: ${duration(theirs)}`,
      figure: `${times(ours / theirs)} the time`,
      target: `within ${TARGETS.check} times`,
      holds: ours / theirs <= TARGETS.check,
    },
  ];
};

/** The very program that Goldstar runs, and not a version manager's script, which would slow the baseline. */
async function interpreterFor({ toolchain }: Assignment): Promise<string> {
  const { found } = await findTools(["python3", ...toolchain.packages], toolchain);
  return found.get("python3")?.path ?? "python3";
}
