import type { Command } from "commander";
import type { Address } from "../graders/queue/address.ts";

/** Commander quotes what it cannot parse, which may be a queue's address. */
export function withoutPasswordsInErrors(command: Command): Command {
  return command.configureOutput({ outputError: (text, write) => write(withoutPassword(text)) });
}

/** Reads `--queue`, and takes the password out of sight of `ps` and of child processes. Call it before BullMQ loads. */
export async function takeAddress(text: string): Promise<Address> {
  if (text.includes("@")) process.title = ["goldstar", ...process.argv.slice(2).map(withoutPassword)].join(" ");
  const { PASSWORD_VARIABLE, parseAddress } = await import("../graders/queue/address.ts");
  const password = process.env[PASSWORD_VARIABLE];
  delete process.env[PASSWORD_VARIABLE];
  // With DEBUG set, the Redis client prints every command, the one that logs in too.
  delete process.env.DEBUG;
  return parseAddress(text, password);
}

/** A line on stderr, in place of a progress bar if there is one. */
export function say(line: string): void {
  process.stderr.write(`${process.stderr.isTTY && process.env.TERM !== "dumb" ? "\r\x1b[K" : ""}${line}\n`);
}

function withoutPassword(text: string): string {
  return text.replace(/(:\/\/|^(?=[^ ]*:)(?!.*:\/\/)).*@/, "$1***@");
}
