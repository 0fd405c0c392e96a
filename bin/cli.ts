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
const COMMANDS: readonly ((program: Command) => void)[] = [
  registerCheck,
  registerPack,
  registerDoctor,
  registerInit,
  registerImport,
  registerGolden,
  registerAudit,
  registerBundle,
  registerCollect,
  registerGrade,
  registerWorker,
  registerExplain,
  registerDecide,
  registerMarks,
  registerServe,
  registerHistory,
  registerExport,
  registerReturn,
  registerSimilarity,
  registerTerm,
];

const program = new Command("goldstar")
  .description("An autograder for programming courses.")
  .version(version)
  .showHelpAfterError("Add --help to see the options and an example.")
  .exitOverride();
for (const register of COMMANDS) register(program);
await run(program);
