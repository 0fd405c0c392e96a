import type { Commit } from "../model/result.ts";
import type { Bounds, Fact } from "./evidence.ts";
import type { CommitObject, Objects } from "./objects.ts";

export interface Rules {
  /** The last moment that is on time, in milliseconds. Infinite where there is no deadline. */
  readonly deadline: number;
  /** A commit's own date may be believed where there is nothing better. */
  readonly commitDates: boolean;
  /** A tag names one commit, so its history is never searched for an earlier one. */
  readonly isTag: boolean;
}

export interface Timed extends Pick<Commit, "evidence"> {
  readonly commit: string;
  readonly time: number;
}

export interface OnTime {
  readonly taken?: Timed;
  /** A newer commit whose date is on time, but which was not there after the deadline. */
  readonly backdated?: string;
  /** A newer commit may have been on time, but only its date says so, and dates are not believed. */
  readonly unproven?: boolean;
}

/** The last commit that was there by the deadline. Every commit that `bounds` names must be among the objects. */
export async function lastOnTime(objects: Objects, { onTime, after, latest }: Bounds, rules: Rules): Promise<OnTime> {
  const proven = onTime && timed(onTime);
  if (after === undefined) return { taken: proven };
  const isNewerThan = async (commit: CommitObject | undefined, known: string | undefined): Promise<boolean> =>
    commit !== undefined && (known === undefined || !(await objects.isIn(commit.id, known)));

  const dated = after.commit === proven?.commit ? undefined : await lastDatedBy(objects, after.commit, rules);
  const isUnproven = await isNewerThan(dated, proven?.commit);
  const claimed = latest.commit === after.commit ? undefined : await lastDatedBy(objects, latest.commit, rules);
  const backdated = (await isNewerThan(claimed, after.commit)) ? claimed?.id : undefined;
  if (dated === undefined || !isUnproven) return { taken: proven, backdated };
  if (!rules.commitDates) return { taken: proven, backdated, unproven: true };
  return { taken: { commit: dated.id, time: dated.date, evidence: "commit-date" }, backdated };
}

/**
 * When the latest commit came, for work that is late. Its date counts only within what was seen, and where that date is
 * disproved it gets the earliest time that is possible. Undefined where nothing that may be believed says.
 */
export async function latestWithTime(objects: Objects, bounds: Bounds, rules: Rules): Promise<Timed | undefined> {
  const { latest, latestNotBefore = 0 } = bounds;
  const proven = timed(latest);
  if (proven === undefined || latest.source === "push") return proven;
  const { date = 0 } = (await objects.commit(proven.commit)) ?? {};
  if (rules.commitDates && date > latestNotBefore)
    return date < latest.time ? { ...proven, time: date, evidence: "commit-date" } : proven;
  return latestNotBefore > rules.deadline ? { ...proven, time: latestNotBefore } : undefined;
}

function timed({ commit, time, source }: Fact): Timed | undefined {
  return commit === undefined ? undefined : { commit, time, evidence: source };
}

/** It follows first parents, since a branch that was merged later was not on this one at the time. */
export async function lastDatedBy(
  objects: Objects,
  tip: string | undefined,
  { deadline, isTag }: Pick<Rules, "deadline" | "isTag">,
): Promise<CommitObject | undefined> {
  for (let id = tip; id !== undefined; ) {
    const commit = await objects.commit(id);
    if (commit === undefined || commit.date <= deadline) return commit;
    id = isTag ? undefined : commit.firstParent;
  }
  return undefined;
}
