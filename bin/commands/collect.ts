import { type Command, InvalidArgumentError, Option } from "commander";
import type { CollectOptions } from "../../graders/collect/collect.ts";
import { assignmentArgument, wholeNumber } from "../options.ts";

export function registerCollect(program: Command): void {
  program
    .command("collect")
    .summary("fetch the class's git repositories as they were at the deadline")
    .description("Fetch each student's git repository, and take the last commit that was there by their deadline.")
    .addArgument(assignmentArgument())
    .requiredOption("--roster <file>", "who is enrolled, with the columns that --url names, or a repository column")
    .option("--url <pattern>", "each repository's address, with roster columns in braces")
    .requiredOption("--out <folder>", "where the work goes; give grade this folder as its submissions")
    .option("--extensions <file>", "a sheet of extensions, free days and excusals, which grade then uses too")
    .option("--no-extensions", "forget the extensions that an earlier run was given")
    .option("--due <time>", "the deadline, for a spec with no late policy", timeOf)
    .addOption(new Option("--branch <name>", "take this branch, and not the default one").conflicts("tag"))
    .option("--tag <name>", "take this tag")
    .option("--late", "take late work too, with its time, for the late policy")
    .option("--no-commit-dates", "never believe a commit's own date")
    .addOption(new Option("--host <kind>", "the kind of host that --api names").choices(["github", "gitlab"]))
    .option("--api <address>", "the API of a GitHub or GitLab server of your own, for its record of pushes")
    .option("--max-size <megabytes>", "the largest repository to fetch, history included", wholeNumber, 1000)
    .option("--jobs <number>", "how many to fetch at once", wholeNumber, 8)
    .addHelpText(
      "after",
      `
Example:
  goldstar collect scramble --roster roster.csv --url "git@github.com:course/scramble-{github}.git" --out collected

A token in GITHUB_TOKEN or GITLAB_TOKEN lets the host say when each push came.
The exit status is 3 if a repository could not be reached.`,
    )
    .action(async (assignment: string, flags: Omit<CollectOptions, "assignment">) => {
      const { asText, collectClass, collectSummary, showProgress } = await import("../../graders/collect/commands.ts");
      const options = { ...flags, assignment };
      const progress: CollectOptions["progress"] = (count) =>
        showProgress(count, "repositories", process.stderr, { verb: "Fetched" });
      const outcome = await collectClass({ ...options, progress });
      process.stdout.write(asText(collectSummary(outcome, options)));
      if (outcome.students.some(({ wasReached }) => !wasReached)) process.exitCode = 3;
    });
}

function timeOf(typed: string): string {
  const [, date, time] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)$/.exec(typed.trim()) ?? [];
  const isReal =
    !Number.isNaN(Date.parse(`${date}T${time}`)) && new Date(`${date}`).toISOString().startsWith(`${date}`);
  if (!isReal) throw new InvalidArgumentError("Give a date and a time, such as 2026-10-31T20:00-04:00.");
  return `${date}T${time}`;
}
