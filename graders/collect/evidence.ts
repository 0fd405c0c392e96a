import type { History } from "./history.ts";
import type { Refs } from "./refs.ts";

/** Something that the student cannot forge: at this time, the branch or tag was at this commit, or did not exist. */
export interface Fact {
  readonly time: number;
  readonly commit?: string;
  readonly source: "push" | "collection";
}

/** What is proven about a branch or tag around one deadline. It stays the same until the repository changes. */
export interface Bounds {
  /** The last commit that is proven to be on time, with the best proof of when it came. */
  readonly onTime?: Fact;
  /** The first thing known after the deadline. Nothing outside its history was on time. Absent until then. */
  readonly after?: Pick<Fact, "commit">;
  /** The commit that is there now, with the best proof of when it came. */
  readonly latest: Fact;
  /** The last moment at which something else was there. */
  readonly latestNotBefore?: number;
}

/** The full name of the branch or tag to take. With no name, the default branch or else the obvious one. */
export function refIn({ head, tips }: Refs, named: string | undefined): string | undefined {
  const branches = Object.keys(tips).filter((name) => name.startsWith("refs/heads/"));
  const usual = ["refs/heads/main", "refs/heads/master"].filter((name) => name in tips);
  return named ?? head ?? [usual, branches].find((names) => names.length === 1)?.[0];
}

/** The history must have at least one sighting. */
export function boundsOf({ sightings, pushes }: History, named: string | undefined, deadline: number): Bounds {
  const ref = refIn(sightings.at(-1) as Refs, named);
  const seen = sightings.flatMap((sighting) => {
    const commit = sighting.tips[refIn(sighting, named) ?? ""];
    return [sighting.first, sighting.last].map((time): Fact => ({ time, commit, source: "collection" }));
  });
  const last = seen.at(-1) as Fact;
  // A push also shows what was there just before it, which exposes any push that the record lacks.
  const pushed = pushes
    .filter((push) => push.ref === ref)
    .flatMap(({ time, before, after }): Fact[] => [
      { time, commit: before, source: "collection" },
      { time, commit: after, source: "push" },
    ]);
  const facts = [...[...pushed, ...seen].filter(({ time }) => time < last.time).sort((a, b) => a.time - b.time), last];
  const late = facts.findIndex(({ time }) => time > deadline);
  const upToDeadline = late < 0 ? facts : facts.slice(0, late);
  const onTime = arrivalOf(upToDeadline);
  return {
    onTime: onTime?.commit === undefined ? undefined : onTime,
    after: late < 0 ? undefined : { commit: facts[late]?.commit },
    latest: arrivalOf(facts) as Fact,
    latestNotBefore: facts.findLast(({ commit }) => commit !== last.commit)?.time,
  };
}

/** Of the facts in a row about the last commit, its push, or else the first. */
function arrivalOf(facts: readonly Fact[]): Fact | undefined {
  const run = facts.slice(facts.findLastIndex(({ commit }) => commit !== facts.at(-1)?.commit) + 1);
  return run.find(({ source }) => source === "push") ?? run[0];
}
