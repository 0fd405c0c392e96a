import type { LatePolicy, Penalty } from "../model/assignment.ts";
import type { SpecContext } from "./context.ts";
import { didYouMean } from "./spelling.ts";
import { milliseconds } from "./units.ts";

export async function latePolicyOf(context: SpecContext): Promise<LatePolicy | undefined> {
  const { late } = context.spec;
  if (late === undefined) return undefined;
  const { Temporal } = await import("temporal-polyfill");
  const due = late.due.replace(" ", "T").replace(/T\d\d:\d\d$/, "$&:00");
  if (!isNamedZone(late.zone)) {
    const advice = didYouMean(late.zone, Intl.supportedValuesOf("timeZone")).trim();
    context.report(
      ["late", "zone"],
      `"${late.zone}" is not a named time zone`,
      advice || "Give one such as America/New_York, or UTC.",
    );
  } else {
    try {
      Temporal.PlainDateTime.from(due).toZonedDateTime(late.zone, { disambiguation: "reject" });
    } catch {
      context.report(
        ["late", "due"],
        `${late.due} does not occur exactly once in ${late.zone}`,
        "Check the date, and keep clear of the hour when the clocks change.",
      );
    }
  }
  return {
    due,
    zone: late.zone,
    grace: milliseconds(late.grace ?? "0s"),
    perDay: penaltyOf(late["per-day"]),
    cap: late.cap === undefined ? undefined : penaltyOf(late.cap),
  };
}

/** Abbreviations such as EST are refused: they ignore summer time, which moves a deadline by an hour. */
function isNamedZone(zone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: zone });
    return zone.includes("/") || zone.toUpperCase() === "UTC";
  } catch {
    return false;
  }
}

function penaltyOf(written: string): Penalty {
  return written.endsWith("%") ? { percent: Number.parseFloat(written) } : { points: Number(written) };
}
