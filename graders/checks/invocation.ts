import { shellWord } from "../files/shell.ts";
import { toolsOf } from "../languages/command.ts";
import type { EntryPoint } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Command } from "../model/check.ts";

/** How a student would start the program themselves. It is only ever shown, never run. */
export function invocation({ toolchain }: Assignment, main: string | undefined, args: readonly string[]): string {
  const start =
    toolchain.command === undefined ? languageOf(toolchain).launcher(main ?? "") : commandLine(toolchain.command);
  return [start, ...args.map(shellWord)].join(" ");
}

export function commandLine(command: Command): string {
  return "shell" in command ? command.shell : command.map(shellWord).join(" ");
}

export function toolsFor(entry: EntryPoint["kind"], { toolchain }: Assignment): readonly string[] {
  return languageOf(toolchain).needs(toolchain, entry);
}

export function toolsForCommand(command: Command, { toolchain }: Assignment): readonly string[] {
  return [...toolsOf(command), ...toolchain.tools];
}
