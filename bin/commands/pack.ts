import type { Command } from "commander";
import { type PackFlags, withPackOptions } from "../checking.ts";
import { assignmentArgument, levelFrom } from "../options.ts";

export function registerPack(program: Command): void {
  withPackOptions(program.command("pack"))
    .addArgument(assignmentArgument())
    .argument("[folder]", "the folder with the work (default: the current folder)")
    .addHelpText("after", "\nExamples:\n  goldstar pack scramble\n  goldstar pack quint my-repository --out quint.zip")
    .action(async (name: string, given: string | undefined, flags: PackFlags) => {
      const [{ loadTimed }, { packAndCheck }] = await Promise.all([
        import("../../graders/grading/timed-here.ts"),
        import("../check-work.ts"),
      ]);
      const path = given ?? ".";
      const { assignment, paths } = await loadTimed(name, {
        outside: path,
        level: levelFrom(flags),
        say: console.error,
      });
      const typed = ["goldstar", "check", name, ...(given === undefined ? [] : [given])];
      process.exitCode = await packAndCheck({
        assignment,
        path,
        flags,
        level: levelFrom(flags),
        typed,
        secret: [paths.course],
      });
    });
}
