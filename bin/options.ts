import { type Command, InvalidArgumentError, Option } from "commander";
import type { SandboxLevel } from "../graders/model/data.ts";

export interface SandboxFlags {
  readonly sandbox?: SandboxLevel | false;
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
