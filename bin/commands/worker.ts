import type { Command } from "commander";
import { levelFrom, type SandboxFlags, wholeNumber, withSandboxOptions } from "../options.ts";
import { say, takeAddress, withoutPasswordsInErrors } from "../queue.ts";

interface Flags extends SandboxFlags {
  readonly queue: string;
  readonly jobs?: number;
}

export function registerWorker(program: Command): void {
  const command = program
    .command("worker")
    .summary("lend this machine to grade --queue")
    .description("Run the submissions that goldstar grade --queue hands out, until stopped. It needs no course files.")
    .requiredOption("--queue <address>", "the Redis server: redis://host:port, or rediss:// for TLS")
    .option("--jobs <number>", "submissions to run at once (default: what the cores and memory allow)", wholeNumber);
  withoutPasswordsInErrors(withSandboxOptions(command))
    .addHelpText(
      "after",
      `
The password is read from GOLDSTAR_QUEUE_PASSWORD, unless the address holds one.

Example:
  goldstar worker --queue rediss://queue.example.edu:6380`,
    )
    .action(async (flags: Flags) => {
      const address = await takeAddress(flags.queue);
      const stopping = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
      const { runWorker } = await import("../../graders/queue/worker.ts");
      await runWorker({ address, level: levelFrom(flags), jobs: flags.jobs, say, stop: stopping.signal });
      say("Stopped. Unfinished submissions go to other workers.");
      // Commands that wait for an absent Redis would keep the process alive.
      process.exit(0);
    });
}
