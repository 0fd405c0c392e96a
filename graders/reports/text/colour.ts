import type { Tone } from "./rows.ts";

const CODES: Readonly<Record<Exclude<Tone, "plain">, string>> = {
  quiet: "2",
  strong: "1",
  good: "32",
  bad: "31",
  warning: "33",
  typed: "1;36",
};

/** As in Node itself, FORCE_COLOR wins over NO_COLOR, and both win over what the stream is. */
export function wantsColour(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): boolean {
  if (env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== "") return !["0", "false"].includes(env.FORCE_COLOR);
  return !env.NO_COLOR && env.TERM !== "dumb" && stream.isTTY === true;
}

export function painted(tone: Tone, text: string): string {
  return tone === "plain" || text === "" ? text : `\x1b[${CODES[tone]}m${text}\x1b[0m`;
}
