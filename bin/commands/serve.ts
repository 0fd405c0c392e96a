import { type Command, InvalidArgumentError, Option } from "commander";
import type { ServeOptions } from "../../graders/app/serve.ts";
import { gradedArgument, repeated } from "../options.ts";

/** Drafts belong to an address, so the port stays the same from one start to the next. */
const USUAL_PORT = 7827;

export function registerServe(program: Command): void {
  program
    .command("serve")
    .summary("mark by hand in a browser, alone or with a team")
    .description(
      "Start the marking app on an output folder, and print a private link for each marker. The markers, and how " +
        "they share the work, are remembered for the next start.",
    )
    .addArgument(gradedArgument())
    .option("--port <number>", "the port to listen on, or 0 for any", upTo(65535), USUAL_PORT)
    .option("--no-open", "do not open a browser")
    .option("--markers <names>", "share the work among these people, such as ana,ben", namesIn)
    .option("--instructor <name>", "your own name, which signs your marks (default: instructor)")
    .addOption(new Option("--share <by>", "give each marker students, or rubric lines").choices(["student", "line"]))
    .option("--double <percent>", "have this share of the work marked twice, blind", upTo(100, "%"))
    .option("--anonymous", "hide students' names and ids")
    .option("--no-anonymous", "show them again")
    .option("--starter <path>", "starter code to dim, beyond the course's own; may be repeated", repeated)
    .option("--team-url <url>", "also answer at this address, as that of an HTTPS proxy")
    .option("--listen <address>", "listen on this interface and not on loopback; needs --team-url")
    .option("--new-links", "make new links, and refuse the old ones")
    .addHelpText(
      "after",
      `
Examples:
  goldstar serve graded
  goldstar serve graded --markers ana,ben,cy --anonymous --double 10%`,
    )
    .action(async (folder: string, { open, ...options }: ServeOptions & { readonly open: boolean }) => {
      const { serveUntilStopped } = await import("../../graders/app/command.ts");
      await serveUntilStopped(folder, options, open);
    });
}

function upTo(most: number, unit = ""): (typed: string) => number {
  return (typed) => {
    const digits = unit !== "" && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed;
    if (/^\d+$/.test(digits) && Number(digits) <= most) return Number(digits);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

function namesIn(typed: string): string[] {
  return typed.split(",").flatMap((name) => name.trim() || []);
}
