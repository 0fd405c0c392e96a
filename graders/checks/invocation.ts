import { shellWord } from "../files/shell.ts";
import { toolsOf } from "../languages/command.ts";
import type { EntryPoint } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { ActionOf, Command, Scene } from "../model/check.ts";

/** How a student would start the program themselves. It is only ever shown, never run. */
export function invocation({ toolchain }: Assignment, scene: Scene, args: readonly string[]): string {
  const { main = "", command = toolchain.command } = scene;
  const start = command === undefined ? languageOf(toolchain).launcher(main) : commandLine(command);
  return [start, ...args.map(shellWord)].join(" ");
}

export function commandLine(command: Command): string {
  return "shell" in command ? command.shell : command.map(shellWord).join(" ");
}

export function toolsFor(entry: EntryPoint["kind"], { toolchain }: Assignment): readonly string[] {
  return languageOf(toolchain).needs(toolchain, entry);
}

export function toolsForTests(
  { runner, frameworks = [] }: ActionOf<"suite" | "student-tests">,
  assignment: Assignment,
): readonly string[] {
  return runner ? toolsForCommand(runner.command, assignment) : [...toolsFor("suite", assignment), ...frameworks];
}

export function toolsForCommand(command: Command, { toolchain }: Assignment): readonly string[] {
  return [...toolsOf(command), ...toolchain.tools];
}
