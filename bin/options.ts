import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import type { SandboxLevel } from "../graders/model/data.ts";

export interface SandboxFlags {
  readonly sandbox?: SandboxLevel | false;
}

export function assignmentArgument(): Argument {
  return new Argument("<assignment>", "an id, or the path of a spec");
}

export function gradedArgument(): Argument {
  return new Argument("<folder>", "the folder that grade wrote");
}

export function jobsOption(): Option {
  return new Option(
    "--jobs <number>",
    "how many to grade at once (default: what the cores and memory allow)",
  ).argParser(wholeNumber);
}

export function revealOption(): Option {
  const option = new Option("--reveal <level>", "what to show of hidden checks (default: as the spec says)");
  return option.choices(["none", "verdict", "all"]);
}

export function printFormatOption(): Option {
  return new Option("--format <name>", "how to print it").choices(["terminal", "json"]).default("terminal");
}

export function dryRunOption(): Option {
  return new Option("--dry-run", "list who would move, and write nothing");
}

export function withSandboxOptions(command: Command): Command {
  const level = new Option("--sandbox <level>", "insist on this sandbox level (default: the strongest here)");
  return command
    .addOption(level.choices(["namespaces", "user", "none"]))
    .option("--no-sandbox", "run the code unconfined, with your own rights");
}

/** Undefined leaves the choice to the host. */
export function levelFrom({ sandbox }: SandboxFlags): SandboxLevel | undefined {
  return sandbox === false ? "none" : sandbox;
}

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(value);
}

/** For an option that may be given several times. */
export function repeated(value: string, earlier: readonly string[] | undefined): readonly string[] {
  return [...(earlier ?? []), value];
}
