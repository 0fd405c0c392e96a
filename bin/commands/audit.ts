import { relative } from "node:path";
import type { Command } from "commander";
import {
  assignmentArgument,
  jobsOption,
  levelFrom,
  printFormatOption,
  type SandboxFlags,
  withSandboxOptions,
} from "../options.ts";

interface AuditFlags extends SandboxFlags {
  readonly format: "terminal" | "json";
  readonly jobs?: number;
}

export function registerAudit(program: Command): void {
  withSandboxOptions(program.command("audit"))
    .description("test the rubric: which bugs would still earn full marks?")
    .addArgument(assignmentArgument())
    .addOption(printFormatOption())
    .addOption(jobsOption())
    .addHelpText("after", "\nExample:\n  goldstar audit turing-machine")
    .action(runAudit);
}

async function runAudit(name: string, flags: AuditFlags): Promise<void> {
  const [{ loadTimed }, { audit }, { renderAudit }, { defaultJobs }, { showProgress }, { wantsColour }] =
    await Promise.all([
      import("../../graders/grading/timed-here.ts"),
      import("../../graders/audit/audit.ts"),
      import("../../graders/audit/report.ts"),
      import("../../graders/grading/jobs.ts"),
      import("../../graders/grading/progress.ts"),
      import("../../graders/reports/text/colour.ts"),
    ]);
  const loaded = await loadTimed(name, { level: levelFrom(flags), say: console.error });
  let progress: ReturnType<typeof showProgress> | undefined;
  const findings = await audit(loaded, {
    level: levelFrom(flags),
    jobs: flags.jobs ?? defaultJobs(loaded.assignment),
    onMutants(total) {
      progress = showProgress(total, "mutants", process.stderr);
      return () => progress?.advance(true);
    },
  }).finally(() => progress?.end());
  const dismissals = relative(".", loaded.paths.dismissed);
  process.stdout.write(
    flags.format === "json"
      ? `${JSON.stringify(findings, null, 2)}\n`
      : renderAudit(findings, dismissals, wantsColour(process.stdout)),
  );
  if (findings.problems.length > 0) process.exitCode = 1;
}
