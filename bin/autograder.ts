// The program in Gradescope's zip. Only setup.sh and run_autograder call it.
import { Command } from "commander";
import { autograde, prepareImage } from "../graders/bundles/autograder.ts";
import { bundledAssignment } from "../graders/bundles/files.ts";
import { run } from "./run.ts";

const program = new Command("autograder").exitOverride();
program.command("prepare").action(async () => console.log(await prepareImage(bundledAssignment())));
program
  .command("grade")
  .argument("<root>")
  .requiredOption("--minutes <n>", "Gradescope's timeout", Number)
  .action((root: string, { minutes }: { readonly minutes: number }) => autograde(bundledAssignment(), root, minutes));
await run(program);
// A check that was cut off may still hold a thread or a timer.
process.exit();
