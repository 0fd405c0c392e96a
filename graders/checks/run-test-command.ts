import picomatch from "picomatch";
import { decodeSaved } from "../files/encoding.ts";
import { bytesToText } from "../files/text.ts";
import { errorInLog, withoutBoxPaths } from "../languages/build-log.ts";
import { shorten } from "../languages/building.ts";
import { runCommand } from "../languages/command.ts";
import type { Task } from "../languages/language.ts";
import { missingFile } from "../languages/missing.ts";
import { faulted } from "../languages/process.ts";
import type { TestCommand } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import type { Stage } from "./kind.ts";
import { hasFailed } from "./run-suite.ts";
import { filesForTests, needsAny } from "./test-folder.ts";

/** Runs the spec's own test runner, and reads its report. The observation is shaped like that of `runSuite`. */
export async function runTestCommand(stage: Stage, task: Task, runner: TestCommand): Promise<Observation> {
  const { context } = stage;
  const [first] = task.sources;
  if (first !== undefined && !task.sources.some((name) => task.files.has(name)))
    return faulted(missingFile(first, task.files));
  const isReport = runner.report === undefined ? () => false : picomatch(runner.report, { dot: true });
  const { kept, leftOut } = filesForTests(task, stage.named, isReport);
  const files = new Map([...kept, ...context.libraries]);
  const { observation: ran, written } = await runCommand(context, runner.command, files, task.limits);

  const { readReport } = await import("./test-reports/read.ts");
  const reports = runner.report === undefined ? [ran.stdout] : textsOf(written, isReport);
  const values = reports.flatMap(readReport).map(({ name, outcome, message }) => ({
    label: name,
    value: outcome === "failed" ? failure(withoutBoxPaths(message ?? "", files)) : outcome === "passed" || outcome,
  }));
  const log = withoutBoxPaths([logIn(ran.stdout, runner), ran.stderr].join("\n").trim(), files);
  const advice = leftOut.length === 0 ? undefined : `The tests ran without your ${leftOut.slice(0, 8).join(", ")}.`;
  // A runner's own output holds times, which would make each golden differ from the last.
  const observation = { ...NOTHING_OBSERVED, exit: ran.exit, time: ran.time, values };
  if (values.length === 0) {
    const fault = ran.fault ?? noTests(ran.exit, log, files, task, runner);
    const doubtful = needsAny(leftOut, kept, task) || undefined;
    return { ...observation, fault: { advice, doubtful, detail: shorten(log) || undefined, ...fault } };
  }
  const fault = ran.fault ?? (ran.exit === 0 || values.some(hasFailed) ? undefined : endedEarly(ran.exit, log));
  return {
    ...observation,
    ...(values.some(hasFailed) && { stderr: shorten(withoutBoxPaths(ran.stderr, files)) }),
    ...(fault && { parts: [faulted({ advice, ...fault })] }),
  };
}

function textsOf(written: Tree, isReport: (path: string) => boolean): string[] {
  const reports = [...written].filter(([path]) => isReport(path)).sort(([a], [b]) => (a < b ? -1 : 1));
  return reports.map(([, bytes]) => decodeSaved(bytes)?.text ?? bytesToText(bytes));
}

function failure(message: string): { $thrown: string; message: string } {
  return { $thrown: "", message: shorten(message.trim()) || "The test failed." };
}

/** Where the report is a stream of JSON, the compiler's words are inside it. */
function logIn(stdout: string, { report }: TestCommand): string {
  if (report !== undefined) return stdout;
  return stdout.replace(/^\{".*\}\r?\n/gm, (line) => {
    try {
      return String(JSON.parse(line).Output ?? "");
    } catch {
      return line;
    }
  });
}

function noTests(exit: number | null, log: string, files: Tree, task: Task, { report }: TestCommand): Fault {
  const reason = `The test command reported no tests in ${report ?? "its output"}, and ended with exit status ${exit}.`;
  return exit === 0 ? { cause: "ended-early", reason } : errorInLog(log, files, task.staffFiles, reason);
}

function endedEarly(exit: number | null, log: string): Fault {
  const reason = `The test command ended with exit status ${exit}.`;
  return { cause: "ended-early", reason, detail: shorten(log) || undefined };
}
