import picomatch from "picomatch";
import { hashData } from "../files/hash.ts";
import { errorInLog, withoutBoxPaths } from "../languages/build-log.ts";
import { buildFault } from "../languages/building.ts";
import { runCommand } from "../languages/command.ts";
import { asBuildLimit } from "../languages/ending.ts";
import type { ActionOf } from "../model/check.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { commandLine, toolsFor, toolsForCommand } from "./invocation.ts";
import type { Kind } from "./kind.ts";
import { bounded, faultVerdict, PASSED } from "./verdict.ts";

const LOG_LINES = 30;

export const build: Kind<ActionOf<"build">> = {
  needs: ({ command }, assignment) =>
    command === undefined ? toolsFor("compile", assignment) : toolsForCommand(command, assignment),
  inputs: ({ kind, command }) => ({ kind, command }),
  async observe({ command }, { task, runner, context, work }) {
    const { files, staffFiles, sources } = task({ kind: "compile", files: [] });
    if (command === undefined) return runner.run(task({ kind: "compile", files: sources }), "");
    // The student's own layout stays: a staff file goes where their copy of it was.
    const folder = new Map([...work.folder, ...context.libraries]);
    for (const name of staffFiles) {
      const copy = [...work.folder.keys()].find(
        (path) => path === work.origins[name] || work.origins[name]?.endsWith(`/${path}`),
      );
      folder.set(copy ?? name, files.get(name) ?? new Uint8Array());
    }
    const { observation } = await runCommand(context, command, folder, context.toolchain.buildLimits);
    const stdout = withoutBoxPaths(observation.stdout, folder);
    const stderr = withoutBoxPaths(observation.stderr, folder);
    const seen = { ...observation, stdout, stderr };
    const failure = buildFault(seen);
    if (failure === undefined || observation.fault !== undefined) return seen;
    const error = errorInLog(`${stdout}\n${stderr}`, folder, staffFiles, "The build failed.");
    const absent = work.missing.length > 0 && { advice: `Not handed in: ${work.missing.join(", ")}.` };
    return { ...seen, fault: { ...error, detail: failure.detail, ...absent } };
  },
  judge({ check: { action }, observation }) {
    const tried = action.command === undefined ? undefined : commandLine(action.command);
    const verdict = { ...judgeBuild(action, observation), tried };
    if (action.command === undefined || !observation.exit) return verdict;
    // Each error has a group of its own, within the one that stored decisions on any failed build name.
    const wide = hashData(["build-failed", "The build failed.", tried, false]);
    return { ...verdict, group: `${wide}-${hashData([verdict.cause, verdict.reason])}` };
  },
};

function judgeBuild({ command, makes }: ActionOf<"build">, observation: Observation): Verdict {
  const log = `${observation.stdout}${observation.stderr}`.trim().split("\n").slice(-LOG_LINES).join("\n");
  const failed = (reason: string): Verdict => ({
    status: "failed",
    cause: "build-failed",
    reason,
    detail: bounded(log) || undefined,
  });
  if (observation.fault !== undefined) return faultVerdict(asBuildLimit(observation.fault));
  if (command === undefined) return PASSED;
  if (observation.exit !== 0) return failed("The build failed.");
  const made = Object.keys(observation.files);
  const lacking = makes.filter((glob) => !made.some((name) => picomatch.isMatch(name, glob, { dot: true })));
  return lacking.length === 0
    ? PASSED
    : failed(`The build did not make ${lacking.map((glob) => glob.replace("**/", "")).join(", ")}.`);
}
