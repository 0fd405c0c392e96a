import { readFileSync } from "node:fs";
import { hasOffset, latenessOf } from "../gradebook/late.ts";
import type { LatePolicy } from "../model/assignment.ts";
import { messageOf } from "../model/errors.ts";
import type { Scoring } from "../scoring/score.ts";

interface Dated {
  readonly assignment?: { readonly due_date?: unknown };
}

interface Metadata extends Dated {
  readonly created_at?: unknown;
  readonly users?: readonly Dated[];
}

const NOT_APPLIED = "The late policy was not applied, since the time of this submission is not known.";

/**
 * Never by the clock, since a regrade runs later. The deadline is the one that Gradescope showed the student, which
 * has their extension in it; a group gets the latest of its members'. The spec's stands in where there is none.
 */
export async function latenessOnGradescope(
  policy: LatePolicy | undefined,
  metadataFile: string,
): Promise<Pick<Scoring, "daysLate" | "awaits" | "notes">> {
  if (policy === undefined) return {};
  try {
    const metadata = JSON.parse(readFileSync(metadataFile, "utf8")) as Metadata;
    const time = metadata.created_at;
    if (!isMoment(time)) throw new Error("it has no created_at with a time zone");
    const common = metadata.assignment?.due_date;
    const own = (metadata.users ?? []).map((user) => user.assignment?.due_date ?? common);
    const due = (own.length > 0 ? own : [common])
      .filter(isMoment)
      .sort((a, b) => Date.parse(a) - Date.parse(b))
      .at(-1);
    const lateness = await latenessOf(policy, { time }, { due });
    if (lateness.kind === "known") return { daysLate: lateness.days };
  } catch (error) {
    console.error(`${metadataFile} cannot be used: ${messageOf(error)}`);
  }
  return { awaits: NOT_APPLIED, notes: [NOT_APPLIED] };
}

function isMoment(value: unknown): value is string {
  return typeof value === "string" && hasOffset(value);
}
