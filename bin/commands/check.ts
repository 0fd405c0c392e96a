import type { Command } from "commander";
import { type CheckFlags, withCheckOptions } from "../checking.ts";
import { assignmentArgument, levelFrom } from "../options.ts";

export function registerCheck(program: Command): void {
  withCheckOptions(program.command("check"))
    .description("grade one submission, and say what to fix")
    .addArgument(assignmentArgument())
    .argument("[path]", "a folder, an archive or a file (default: the current folder)")
    .addHelpText(
      "after",
      "\nExamples:\n  goldstar check scramble\n  goldstar check quint work.zip --only clues --format json",
    )
    .action(async (name: string, given: string | undefined, flags: CheckFlags) => {
      const [{ loadTimed }, { checkWork }] = await Promise.all([
        import("../../graders/grading/timed-here.ts"),
        import("../check-work.ts"),
      ]);
      const path = given ?? ".";
      const { assignment, paths } = await loadTimed(name, {
        outside: path,
        level: levelFrom(flags),
        say: console.error,
      });
      const note = (await import("../../graders/spec/locate.ts")).specNote(name, paths.spec);
      if (note !== undefined) console.error(note);
      const typed = ["goldstar", "check", name, ...(given === undefined ? [] : [given])];
      const launch = [process.execPath, process.argv[1] ?? "", "check", paths.spec];
      process.exitCode = await checkWork({
        assignment,
        path,
        flags,
        level: levelFrom(flags),
        typed,
        program: launch,
        secret: [paths.course],
      });
    });
}
