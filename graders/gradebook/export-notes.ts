import { groupBy, listOf } from "../submissions/paths.ts";

export const MOST_NAMED = 20;

const NOTES = {
  absent: "absent, left unchanged",
  zeroed: "absent, given 0",
  marked: "excused, marked so",
  excused: "excused, left unchanged (excuse them in the LMS)",
  exempt: "already excused in the sheet, left unchanged",
  unfinished: "unfinished, left unchanged",
} as const;

const WARNINGS = {
  replaced: "already had another grade, which is replaced",
  above: "above the column's maximum, which the LMS may cap or skip",
  strangers: "not in the sheet, so not exported",
  resubmitted: "changed their work in the LMS after the download that was graded",
  group: "handed in under what looks like a group's name, so other members may be among the absent",
} as const;

/** What an export has to say, with each thing said once for all the students whom it concerns. */
export class ExportNotes {
  readonly #remarks: { kind: string; who: string }[] = [];
  readonly #discards: { reason: string; who: string }[] = [];
  readonly #flags: { flag: string; who: string }[] = [];

  remark(kind: keyof typeof NOTES | keyof typeof WARNINGS, who: string): void {
    this.#remarks.push({ kind, who });
  }

  discard(reason: string, who: string): void {
    this.#discards.push({ reason, who });
  }

  flag(flags: readonly string[], who: string): void {
    for (const flag of new Set(flags)) this.#flags.push({ flag, who });
  }

  notes(): string[] {
    return this.#said(NOTES);
  }

  warnings(): string[] {
    return [
      ...[...groupBy(this.#discards, ({ reason }) => reason)].map(
        ([reason, all]) => `${all.length} not written, because ${reason}: ${names(all)}`,
      ),
      ...this.#said(WARNINGS),
      ...[...groupBy(this.#flags, ({ flag }) => flag)].map(([flag, all]) => `${names(all)}: ${flag}`),
    ];
  }

  #said(texts: Readonly<Record<string, string>>): string[] {
    return Object.entries(texts).flatMap(([kind, text]) => {
      const all = this.#remarks.filter((remark) => remark.kind === kind);
      return all.length === 0 ? [] : [`${all.length} ${text}: ${names(all)}`];
    });
  }
}

function names(all: readonly { who: string }[]): string {
  return listOf(
    all.map(({ who }) => who),
    MOST_NAMED,
  );
}
