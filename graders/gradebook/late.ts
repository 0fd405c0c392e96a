import type { Temporal } from "temporal-polyfill";
import type { LatePolicy } from "../model/assignment.ts";
import type { Deadline } from "../submissions/student.ts";

/** What staff's own sheets say about one student's deadline. The reasons are not kept, so they cannot leak. */
export interface Allowance extends Deadline {
  readonly student: string;
  /** When the work was handed in: ISO 8601, with or without an offset. It overrules the LMS. */
  readonly time?: string;
}

/** What the LMS or `collect` says. A file's date proves nothing, and is never used. */
export interface HandedIn {
  readonly time?: string;
  readonly late?: boolean;
}

export type Lateness =
  | { readonly kind: "known"; readonly days: number }
  /** Nothing says when the work came, and nothing says that it was late. */
  | { readonly kind: "untimed" }
  | { readonly kind: "unsure"; readonly reason: string };

export async function latenessOf(
  policy: LatePolicy,
  handedIn: HandedIn,
  allowance: Omit<Allowance, "student"> = {},
): Promise<Lateness> {
  const time = allowance.time ?? handedIn.time;
  if (time === undefined) {
    if (handedIn.late) return { kind: "unsure", reason: "The LMS flags the work as late, but does not say how late." };
    return handedIn.late === false ? { kind: "known", days: 0 } : { kind: "untimed" };
  }
  const { read, due } = await clockOf(policy, allowance);
  // When the clocks go back, a time with no zone names two moments.
  const days = daysAfter(due, policy.grace, read(time, "earlier"));
  if (days !== daysAfter(due, policy.grace, read(time, "later"))) {
    return { kind: "unsure", reason: `The clocks changed at ${time}, so it is not clear how late the work is.` };
  }
  return { kind: "known", days };
}

/** The last millisecond that is on time for one student, with their extension and the grace. */
export async function lastOnTimeMoment(
  policy: Pick<LatePolicy, "due" | "zone" | "grace">,
  deadline: Deadline,
): Promise<number> {
  const { due } = await clockOf(policy, deadline);
  return Math.floor((due.epochMilliseconds + policy.grace) / 1000) * 1000 + 999;
}

/** A time with no offset is read in the policy's zone. */
async function clockOf(policy: Pick<LatePolicy, "due" | "zone">, { due = policy.due, extraDays = 0 }: Deadline) {
  const { Temporal } = await import("temporal-polyfill");
  const read = (text: string, disambiguation: "earlier" | "later"): Temporal.ZonedDateTime =>
    hasOffset(text)
      ? Temporal.Instant.from(text).toZonedDateTimeISO(policy.zone)
      : Temporal.PlainDateTime.from(text).toZonedDateTime(policy.zone, { disambiguation });
  return { read, due: read(due, "later").add({ days: extraDays }) };
}

export function hasOffset(time: string): boolean {
  return /T.*(Z|[+-]\d\d(:?\d\d)?)$/i.test(time);
}

/** Each day ends at the deadline's time on the wall clock, so one may last 23 or 25 hours. Grace covers each end. */
function daysAfter(due: Temporal.ZonedDateTime, grace: number, time: Temporal.ZonedDateTime): number {
  // A deadline is stated to the second at best, so a fraction of one is not late.
  const moment = Math.floor(time.epochMilliseconds / 1000) * 1000 - grace;
  let days = Math.max(0, Math.floor((moment - due.epochMilliseconds) / 86_400_000) - 1);
  while (due.add({ days }).epochMilliseconds < moment) days++;
  return days;
}
