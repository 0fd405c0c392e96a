import type { Edit } from "../syntax/mutation.ts";

/** A text after some edits, and the lines that they changed. */
export interface Edited {
  readonly text: string;
  /** The whole lines that the edits touch, before and after. */
  readonly before: string;
  readonly after: string;
  /** Each line behind `-`, `+` or a blank. */
  readonly diff: string;
}

export function withEdits(text: string, edits: readonly Edit[]): string {
  let [done, at] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    done += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return done + text.slice(at);
}

export function edited(text: string, edits: readonly Edit[]): Edited {
  const hunks: { start: number; end: number; edits: Edit[] }[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const start = edit.start === 0 ? 0 : text.lastIndexOf("\n", edit.start - 1) + 1;
    const end = `${text}\n`.indexOf("\n", edit.end);
    const last = hunks.at(-1);
    if (last === undefined || start > last.end) hunks.push({ start, end, edits: [edit] });
    else Object.assign(last, { end, edits: [...last.edits, edit] });
  }
  const changes = hunks.map(({ start, end, edits: own }) => {
    const before = text.slice(start, end);
    return {
      before,
      after: withEdits(
        before,
        own.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
      ),
    };
  });
  return {
    text: withEdits(text, edits),
    before: changes.map(({ before }) => before).join("\n"),
    after: changes.map(({ after }) => after).join("\n"),
    diff: changes.flatMap(({ before, after }) => diffOf(before.split("\n"), after.split("\n"))).join("\n"),
  };
}

/** A line beside which others are only added is shown once, unmarked. */
function diffOf(before: readonly string[], after: readonly string[]): string[] {
  const kept =
    before.length === 1 && after.length > 1 ? after.findIndex((line) => line.trimEnd() === before[0]?.trimEnd()) : -1;
  if (kept >= 0) return after.map((line, index) => `${index === kept ? " " : "+"} ${line}`);
  return [...before.map((line) => `- ${line}`), ...after.filter((line) => /\S/.test(line)).map((line) => `+ ${line}`)];
}
