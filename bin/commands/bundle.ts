import { type Command, InvalidArgumentError, Option } from "commander";
import type { Audience } from "../../graders/bundles/bundle.ts";
import { assignmentArgument } from "../options.ts";

interface BundleFlags {
  readonly for: Audience;
  readonly out: string;
  readonly minutes?: number;
}

const AUDIENCES: readonly Audience[] = ["student", "gradescope", "classroom50"];

export function registerBundle(program: Command): void {
  program
    .command("bundle")
    .summary("write what is handed to students, or uploaded to a hosted grader")
    .description(
      "Write a starter repository with its own checker, Gradescope's autograder zip, or a Classroom 50 autograder. " +
        "Run again on a student's folder, it replaces the checker and leaves the work alone.",
    )
    .addArgument(assignmentArgument())
    .addOption(new Option("--for <whom>", "who gets it").choices(AUDIENCES).default("student"))
    .requiredOption("--out <path>", "a folder, or a name that ends in .zip")
    .option("--minutes <number>", "the autograder timeout that you set in Gradescope (default: 10)", minutesOf)
    .addHelpText(
      "after",
      "\nExamples:\n  goldstar bundle scramble --for student --out scramble-starter\n" +
        "  goldstar bundle scramble --for gradescope --out autograder.zip",
    )
    .action(async (name: string, { for: audience, out, minutes }: BundleFlags) => {
      const [{ loadTimed }, { writeBundle }] = await Promise.all([
        import("../../graders/grading/timed-here.ts"),
        import("../../graders/bundles/bundle.ts"),
      ]);
      const loaded = await loadTimed(name, { outside: audience === "student" ? out : undefined, say: console.log });
      console.log((await writeBundle(loaded, { audience, out, minutes })).join("\n"));
    });
}

function minutesOf(value: string): number {
  const minutes = Number(value);
  if (!(minutes > 0 && minutes <= 1440)) throw new InvalidArgumentError("Give a number of minutes, such as 20.");
  return minutes;
}
