import { Command } from "commander";
import { version } from "../package.json";
import { registerAudit } from "./commands/audit.ts";
import { registerBundle } from "./commands/bundle.ts";
import { registerCheck } from "./commands/check.ts";
import { registerCollect } from "./commands/collect.ts";
import { registerDecide } from "./commands/decide.ts";
import { registerDoctor } from "./commands/doctor.ts";
import { registerExplain } from "./commands/explain.ts";
import { registerExport } from "./commands/export.ts";
import { registerGolden } from "./commands/golden.ts";
import { registerGrade } from "./commands/grade.ts";
import { registerHistory } from "./commands/history.ts";
import { registerImport } from "./commands/import.ts";
import { registerInit } from "./commands/init.ts";
import { registerMarks } from "./commands/marks.ts";
import { registerPack } from "./commands/pack.ts";
import { registerReturn } from "./commands/return.ts";
import { registerServe } from "./commands/serve.ts";
import { registerSimilarity } from "./commands/similarity.ts";
import { registerTerm } from "./commands/term.ts";
import { registerWorker } from "./commands/worker.ts";
import { run } from "./run.ts";

// A command's file imports the grading library only inside its action, so that `--help` starts quickly.
// The headings follow the guides.
const COMMANDS: Readonly<Record<string, readonly ((program: Command) => void)[]>> = {
  "Write an assignment, or move your tests:": [
    registerInit,
    registerImport,
    registerGolden,
    registerAudit,
    registerBundle,
  ],
  "Check work before it is handed in:": [registerCheck, registerPack],
  "Grade a class:": [registerGrade, registerExplain, registerHistory, registerSimilarity, registerWorker, registerTerm],
  "A course on git:": [registerCollect, registerReturn],
  "A course on an LMS:": [registerExport],
  "Mark, alone or with a team:": [registerServe, registerMarks, registerDecide],
  "Get help:": [registerDoctor],
};

const program = new Command("goldstar")
  .description("An autograder for programming courses.")
  .version(version)
  .showHelpAfterError("Add --help to see the options and an example.")
  .exitOverride();
for (const [heading, commands] of Object.entries(COMMANDS)) {
  program.commandsGroup(heading);
  for (const register of commands) register(program);
}
// Asked for by name, so that it joins the last group.
program.helpCommand(true);
await run(program);
