import { posix } from "node:path";
import type { Text } from "../model/data.ts";
import type { Cause, Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";

const NOT_BUILT: readonly Cause[] = ["does-not-compile", "build-failed"];
const LONGEST = 4000;

/**
 * What a failing program wrote to stderr, less all that the verdict already shows. `files` are the names that the spec
 * asks for. Of a long text it keeps the start, which often has the cause, and the end, which has the last words.
 */
export function errorOutputOf(
  { stderr, crash }: Observation,
  verdict: Verdict,
  files: readonly string[],
): Text | undefined {
  if (NOT_BUILT.some((cause) => cause === verdict.cause) || stderr.trim() === "") return undefined;
  const start = stderr.trim().slice(0, 1000);
  if ([verdict.detail, verdict.texts?.actual].some((shown) => shown?.includes(start))) return undefined;
  const kept = stderr.length > LONGEST ? `${stderr.slice(0, LONGEST / 2)}\n…\n${stderr.slice(-LONGEST / 2)}` : stderr;
  // A message is a line and the indented lines below it, as every language prints a stack trace.
  const messages = kept.trimEnd().split(/\r?\n(?![ \t])/);
  const told = crash?.detail && `${verdict.detail}\n${verdict.advice}`.includes(crash.detail) ? crash : verdict;
  const own = (verdict.detailTitle ? messages : withoutTrace(messages, told)).map((message) =>
    withoutLauncher(message, files),
  );
  return own.join("\n").replace(/^\n+/, "").trimEnd() || undefined;
}

/** The runtime's own report of the last error is the verdict's detail over again, at greater length. */
function withoutTrace(
  messages: readonly string[],
  { detail = "", location }: Pick<Verdict, "detail" | "location">,
): readonly string[] {
  const parts = (detail.split("\n")[0] ?? "").split(": ").map((part) => part.slice(0, 60));
  const at = detail === "" ? -1 : messages.findLastIndex((message) => parts.every((part) => message.includes(part)));
  if (at < 0) return messages;
  const [heading, ...frames] = messages[at - 1]?.split("\n") ?? [];
  const framesComeFirst =
    !messages[at]?.includes("\n") &&
    heading?.endsWith(":") &&
    frames.some((frame) => frame.includes(location?.file ?? ""));
  return messages.slice(0, framesComeFirst ? at - 1 : at);
}

/** A trace that the program printed itself runs on into the code that started it. */
function withoutLauncher(message: string, files: readonly string[]): string {
  const [head = "", ...frames] = message.split("\n");
  const launcher = frames.findIndex((frame) => /goldstar/i.test(frame));
  if (launcher < 0) return message;
  const lastOwn = frames.findLastIndex((frame) => files.some((file) => frame.includes(posix.basename(file))));
  const own = frames.slice(0, lastOwn < 0 ? launcher : lastOwn + 1);
  return [head, ...own.filter((frame) => !/goldstar/i.test(frame))].join("\n");
}
