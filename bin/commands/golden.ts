import type { Command } from "commander";
import type { Loaded } from "../../graders/spec/load.ts";
import { assignmentArgument, levelFrom, type SandboxFlags, withSandboxOptions } from "../options.ts";

interface GoldenFlags extends SandboxFlags {
  readonly check?: boolean;
}

export function registerGolden(program: Command): void {
  withSandboxOptions(program.command("golden"))
    .description("record what the reference solution does")
    .addArgument(assignmentArgument())
    .option("--check", "only say whether the goldens are current; run and write nothing")
    .addHelpText("after", "\nExamples:\n  goldstar golden specs/temperature.yaml\n  goldstar golden quint --check")
    .action(async (name: string, flags: GoldenFlags) => {
      const loaded = await (await import("../../graders/spec/load.ts")).loadSpec(name);
      await (flags.check ? survey(loaded, name) : record(loaded, flags));
    });
}

async function survey(loaded: Loaded, name: string): Promise<void> {
  const { describeStale, surveyGoldens } = await import("../../graders/goldens/load.ts");
  const { goldens, stale } = await surveyGoldens(loaded);
  console.log(
    stale.size > 0 ? describeStale(stale, name) : `The goldens are current (${Object.keys(goldens).length}).`,
  );
  if (stale.size > 0) process.exitCode = 1;
}

async function record(loaded: Loaded, flags: GoldenFlags): Promise<void> {
  const { recordGoldens } = await import("../../graders/grading/record.ts");
  const { renderFlaws, renderRecording } = await import("../../graders/reports/recording.ts");
  const recording = await recordGoldens(loaded, levelFrom(flags));
  if (recording.flaws.size === 0) {
    console.log(renderRecording(recording));
    return;
  }
  console.error(renderFlaws(recording));
  process.exitCode = [...recording.flaws.values()].some(({ verdict }) => verdict?.status === "error") ? 3 : 2;
}
