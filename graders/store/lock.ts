import { setTimeout as sleep } from "node:timers/promises";
import { GraderError } from "../model/errors.ts";
import { type Claim, type Claimant, claimantsIn, makeClaim } from "./claims.ts";
import type { OutputPaths } from "./paths.ts";

/*
 * An output folder has two locks. `grade` holds the first from start to end, and a second grader is refused. The
 * second is the turn to write, which is waited for. `grade` takes it for one student at a time, so marks get in between.
 *
 * For either, a contender makes a claim and then looks for others. Whoever sees no live rival holds the lock. No claim
 * is ever taken over, so two that clear the same dead one cannot both win.
 */

const ATTEMPTS = 4;
const WAITING = "waiting";
const LONGEST_PAUSE = 50;
const SAY_AFTER = 5_000;

export async function lockForGrading(paths: OutputPaths): Promise<Claim> {
  for (let attempt = 1; ; attempt++) {
    const claim = makeClaim(paths.locks);
    const [rival] = claimantsIn(paths.locks, claim);
    if (rival === undefined) return claim;
    claim.withdraw();
    if (attempt === ATTEMPTS) throw refusal(paths, rival);
    // Two that start together both step back, and the one that returns first wins.
    await sleep(Math.random() * 80);
  }
}

export function isBeingGraded({ locks }: OutputPaths): boolean {
  return claimantsIn(locks).length > 0;
}

export function refuseWhileGrading(paths: OutputPaths): void {
  const [grader] = claimantsIn(paths.locks);
  if (grader !== undefined) throw refusal(paths, grader);
}

/** Those who have to wait leave a ticket with the time, and go in that order. Only the claim keeps others out. */
export async function takeTurn({ turns, root }: OutputPaths): Promise<Claim> {
  const since = Date.now();
  let ticket: Claim | undefined;
  let said = false;
  const isAhead = ({ name }: Claimant): boolean =>
    !name.startsWith(WAITING) || ticket === undefined || name < ticket.name;
  try {
    for (;;) {
      let ahead = ticket && claimantsIn(turns, ticket).find(isAhead);
      if (ahead === undefined) {
        const claim = makeClaim(turns);
        ahead = claimantsIn(turns, claim).find(isAhead);
        if (ahead === undefined) return claim;
        claim.withdraw();
      }
      ticket ??= makeClaim(turns, `${WAITING}${since}.`);
      const waited = Date.now() - since;
      if (waited > SAY_AFTER && !said) {
        process.stderr.write(`Waiting for another goldstar (${whereIs(ahead)}) to finish writing to ${root}.\n`);
        said = true;
      }
      await sleep(1 + Math.random() * Math.min(2 + waited / 20, LONGEST_PAUSE));
    }
  } finally {
    ticket?.withdraw();
  }
}

function whereIs({ pid }: Claimant): string {
  return pid === undefined ? "on another machine" : `process ${pid}`;
}

function refusal({ root }: OutputPaths, { pid }: Claimant): GraderError {
  const start = `${root} is locked: another goldstar is writing to it`;
  return new GraderError(
    pid === undefined
      ? `${start} from another machine or container. If that one has died, the lock clears itself within a minute.`
      : `${start} (process ${pid}). Wait for it to finish, or stop it.`,
  );
}
