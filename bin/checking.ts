import type { Command } from "commander";
import { Option } from "commander";
import type { Reveal } from "../graders/model/assignment.ts";
import { repeated, type SandboxFlags, withSandboxOptions } from "./options.ts";

export interface CheckFlags extends SandboxFlags {
  readonly format?: readonly string[];
  readonly only?: readonly string[];
  readonly reveal?: Reveal;
}

/** The options that `goldstar check` and a bundle's checker share. */
export function withCheckOptions(command: Command): Command {
  const formats = "terminal, json, github, junit, gradescope, classroom50 or markdown";
  const reveal = new Option("--reveal <how>", "what to show of hidden checks (default: as the spec says)");
  return withSandboxOptions(
    command
      .option("--only <check>", "run only this rubric line or line/check; may be repeated", repeated)
      .option("--format <name[=file]>", `${formats}; may be repeated`, repeated)
      .addOption(reveal.choices(["none", "verdict", "all"])),
  );
}
