import type { Command } from "commander";
import { Option } from "commander";
import type { Reveal } from "../graders/model/assignment.ts";
import { repeated, revealOption, type SandboxFlags, withSandboxOptions } from "./options.ts";

export interface CheckFlags extends SandboxFlags {
  readonly format?: readonly string[];
  readonly only?: readonly string[];
  readonly reveal?: Reveal;
  readonly watch?: boolean;
  readonly installHook?: boolean;
}

export interface PackFlags extends SandboxFlags {
  readonly out?: string;
}

/** The options that `goldstar check` and a bundle's checker share. */
export function withCheckOptions(command: Command): Command {
  const formats = "terminal, json, github, junit, gradescope, classroom50 or markdown";
  const hook = new Option("--install-hook", "check nothing now, but make git check before each push");
  return withSandboxOptions(
    command
      .option("--only <check>", "run only this rubric line or line/check; may be repeated", repeated)
      .option("--watch", "check again each time a file is saved, until Ctrl+C")
      .addOption(hook.conflicts(["watch", "only", "format", "reveal"]))
      .option("--format <name[=file]>", `${formats}; may be repeated`, repeated)
      .addOption(revealOption()),
  );
}

/** The same for `pack`. */
export function withPackOptions(command: Command): Command {
  return withSandboxOptions(
    command
      .description("make the zip to hand in, and check that very zip")
      .option("--out <file>", "where to write it (default: <assignment>-submission.zip, in the folder)"),
  );
}
