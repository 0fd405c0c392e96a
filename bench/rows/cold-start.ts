import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { GOLDSTAR, makeClass } from "../class.ts";
import { javacAndJunit } from "../javac.ts";
import { mediansOf, run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

export const check: Row = async (setting) => {
  const [folder = ""] = makeClass(".", "turing-machine", { ...setting, students: 1 }).folders;
  // A temporary folder of its own shows what the very first run on a machine costs.
  const env = { TMPDIR: mkdtempSync(join(setting.scratch, "tmp-")) };
  const command = [GOLDSTAR, "check", "turing-machine", folder, "--sandbox", "namespaces", "--format", "json"];
  const checkOnce = async (): Promise<void> => {
    const { stdout } = await run(process.execPath, command, { env });
    if (JSON.parse(stdout).score !== 100) throw new Error(`check did not give full marks:\n${stdout}`);
  };
  const first = await secondsOf(checkOnce);
  const baseline = javacAndJunit(setting.scratch);
  const { ours, theirs } = await mediansOf(3, checkOnce, () => baseline.grade(folder));
  const against = (seconds: number) => ({
    ours: duration(seconds),
    theirs: `${baseline.name}: ${duration(theirs)}`,
    figure: `${times(seconds / theirs)} the time`,
  });
  return [
    { work: "`check turing-machine`, from a cold start", ...against(ours), target: "faster", holds: ours < theirs },
    { work: "The same, as the first Java run on a machine", ...against(first) },
  ];
};

export const help: Row = async () => {
  const askForHelp = async (): Promise<void> => {
    const { stdout } = await run(process.execPath, [GOLDSTAR, "--help"]);
    if (!stdout.startsWith("Usage: goldstar")) throw new Error(`--help printed:\n${stdout}`);
  };
  const { ours, theirs } = await mediansOf(21, askForHelp, () => run(process.execPath, ["-e", "0"]));
  return [
    {
      work: "`goldstar --help`",
      ours: duration(ours),
      theirs: `\`node -e 0\`: ${duration(theirs)}`,
      figure: `${times(ours / theirs)} the time`,
      target: "within 2 times",
      holds: ours / theirs <= 2,
    },
  ];
};
