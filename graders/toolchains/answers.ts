import { closeSync, lstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { trustedFolder } from "../files/cache.ts";
import { writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";

/** An upgrade behind a stub, such as those in macOS's /usr/bin, leaves the stub as it was, so no answer is kept long. */
const KEPT_FOR = 10 * 60_000;

/**
 * What a program said of itself a moment ago, if it is still the same file. Asking takes longer than many a whole
 * check. `question` holds all else that could change the answer.
 */
export async function rememberedAnswer(
  program: string,
  question: unknown,
  ask: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const folder = trustedFolder(join(tmpdir(), `goldstar-tools-${process.getuid?.() ?? "cache"}`));
  const stamp = stampOf(program);
  if (folder === undefined || stamp === undefined) return ask();
  const key = hashData([stamp, question]);
  // A program has room for 256 answers, since assignments and terminals that take turns each ask a question of their own.
  const path = join(folder, `${hashData(program).slice(0, 16)}-${key.slice(0, 2)}.json`);
  const kept = readAnswer(path, key);
  if (kept !== undefined) return kept;
  const answer = await ask();
  try {
    if (answer !== undefined) writeAtomically(path, JSON.stringify({ key, time: Date.now(), answer }));
  } catch {
    // A full or read-only temporary folder only costs time.
  }
  return answer;
}

/** Undefined for a script, which may start any other program. */
function stampOf(program: string): unknown {
  try {
    const start = Buffer.alloc(2);
    const descriptor = openSync(program, "r");
    try {
      readSync(descriptor, start);
    } finally {
      closeSync(descriptor);
    }
    if (start.toString() === "#!") return undefined;
    return [lstatSync(program), statSync(program)].map(({ ino, size, ctimeMs }) => [ino, size, ctimeMs]);
  } catch {
    return undefined;
  }
}

function readAnswer(path: string, key: string): string | undefined {
  try {
    const kept = JSON.parse(readFileSync(path, "utf8")) as { key: string; time: number; answer: unknown };
    const isCurrent = kept.key === key && Math.abs(Date.now() - kept.time) < KEPT_FOR;
    return isCurrent && typeof kept.answer === "string" ? kept.answer : undefined;
  } catch {
    return undefined;
  }
}
