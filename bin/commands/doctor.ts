import type { Command } from "commander";
import { printFormatOption } from "../options.ts";

export function registerDoctor(program: Command): void {
  program
    .command("doctor")
    .summary("check this machine's toolchains and sandbox")
    .description(
      "Show the toolchains and their versions, the sandbox level and why, and the fix for each problem. " +
        "It exits with 3 if the assignment needs something that is missing.",
    )
    .argument("[assignment]", "an id, or the path of a spec (default: look for the tools of every language)")
    .addOption(printFormatOption())
    .addHelpText("after", "\nExamples:\n  goldstar doctor\n  goldstar doctor quint")
    .action(async (name: string | undefined, { format }: { readonly format: "terminal" | "json" }) => {
      const [{ diagnose }, { loadSpec }, { describeDiagnosis }] = await Promise.all([
        import("../../graders/grading/doctor.ts"),
        import("../../graders/spec/load.ts"),
        import("../diagnosis.ts"),
      ]);
      const diagnosis = await diagnose(name === undefined ? undefined : (await loadSpec(name)).assignment);
      process.stdout.write(
        format === "json" ? `${JSON.stringify(diagnosis, null, 2)}\n` : describeDiagnosis(diagnosis),
      );
      if (name !== undefined && diagnosis.missing.length > 0) process.exitCode = 3;
    });
}
