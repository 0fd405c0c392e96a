import { type Command, CommanderError } from "commander";
import { codeOf, GraderError, UsageError } from "../graders/model/errors.ts";

/** Runs a command line, and turns whatever it throws into a message and an exit status. */
export async function run(program: Command): Promise<void> {
  // `goldstar ... | head` closes the pipe early, which is no fault.
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const foreseen = error instanceof UsageError || error instanceof GraderError || codeOf(error) !== undefined;
  console.error(foreseen && error instanceof Error ? error.message : error);
  return error instanceof UsageError ? 2 : 3;
}
