// The program in a student's bundle: `check` and `pack` for the one assignment that lies beside it.
import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { Command } from "commander";
import { bundledAssignment, MANIFEST_FILE, parseManifest } from "../graders/bundles/files.ts";
import { isFile } from "../graders/files/disk.ts";
import { builtFolder, thisBuild } from "../graders/files/installation.ts";
import { type CheckRequest, checkWork, packAndCheck } from "./check-work.ts";
import { type CheckFlags, type PackFlags, withCheckOptions, withPackOptions } from "./checking.ts";
import { levelFrom, type SandboxFlags } from "./options.ts";
import { run } from "./run.ts";

const launcher = join(builtFolder(), "check.js");
const home = dirname(builtFolder());
// Every shell takes a forward slash, and Git Bash takes no other.
const typedLauncher = relative(process.cwd(), launcher).replaceAll(sep, "/");

const program = new Command(`node ${typedLauncher}`).enablePositionalOptions().exitOverride();
withCheckOptions(program)
  .description("Runs the public checks on your work, and says what to fix.")
  .argument("[path]", "a folder, a zip or a file (default: the folder that holds .goldstar)")
  .version(version())
  .showHelpAfterError(`For help: node ${typedLauncher} --help`)
  .action(async (given: string | undefined, flags: CheckFlags) => {
    process.exitCode = await checkWork(requestFor(given, flags));
  });
withPackOptions(program.command("pack"))
  .argument("[folder]", "the folder with your work (default: the one that holds .goldstar)")
  .action(async (given: string | undefined, flags: PackFlags) => {
    process.exitCode = await packAndCheck(requestFor(given, flags));
  });
program
  .command("update")
  .description("take a newer checker from your course; your work is not touched")
  .argument("<bundle>", "the new zip or folder that your course handed out")
  .action(async (source: string) => {
    const { updateFrom } = await import("../graders/bundles/update.ts");
    console.log((await updateFrom(source, home, bundledAssignment())).join("\n"));
  });
await run(program);

function requestFor<Flags extends SandboxFlags>(given: string | undefined, flags: Flags): CheckRequest<Flags> {
  return {
    assignment: bundledAssignment(),
    path: given ?? home,
    flags,
    level: levelFrom(flags),
    typed: ["node", typedLauncher, ...(given === undefined ? [] : [given])],
    program: ["node", launcher],
    secret: [],
  };
}

function version(): string {
  const path = join(builtFolder(), MANIFEST_FILE);
  const manifest = parseManifest(isFile(path) ? readFileSync(path) : undefined);
  return `${manifest === undefined ? "" : `${manifest.assignment} ${manifest.version}, `}Goldstar ${thisBuild().version}`;
}
