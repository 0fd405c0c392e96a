import { hashTree } from "../files/hash.ts";
import { inTurns } from "../grading/pool.ts";
import { checksOf } from "../model/assignment.ts";
import { messageOf } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import type { Session } from "../rescoring/session.ts";
import { hashWork, packWork } from "../store/packed-work.ts";
import type { ObservedSubmission, Submission } from "../store/record.ts";
import { storedText } from "../store/stored.ts";
import type { Observer } from "./observer.ts";

export interface Seen {
  readonly submission: ObservedSubmission;
  readonly observations: Observations;
  /** How many checks were not already known. */
  readonly ran: number;
}

/** Observes what is not yet known of a piece of work, and stores both. Identical work is observed only once. */
export function observingFor(session: Session, observer: Observer): (work: Work, last?: Submission) => Promise<Seen> {
  const { writer } = session;
  const { store } = writer;
  const inTurn = inTurns();
  const failed = (error: unknown): { observations: Observations; environment?: Environment } => {
    const observed = { kind: "error", reason: messageOf(error) } as const;
    return { observations: Object.fromEntries(checksOf(session.plan.assignment).map(({ key }) => [key, observed])) };
  };

  return (work, last) => {
    const hash = hashWork(work);
    return inTurn(hash, async () => {
      const stored = store.known(hash);
      const known = last?.kind === "work" && last.work !== hash ? { ...store.known(last.work), ...stored } : stored;
      const { observations, environment } = await observer.observe(work, known).catch(failed);
      const made = Object.values(observations).filter((each) => each.kind === "observed");
      const added = made.filter((each) => !(each.hash in stored));
      writer.writeOnce(store.layout.work(hash), () => packWork(work));
      if (added.length > 0) {
        const all = { ...stored, ...Object.fromEntries(added.map((each) => [each.hash, each.observation])) };
        writer.write(store.layout.observations(hash), storedText({ observations: all }));
      }
      const checks = Object.entries(observations).map(([key, each]) => [
        key,
        each.kind === "observed" ? each.hash : each,
      ]);
      const { misnamed, missing, notes } = work;
      const fingerprint = hashTree(work.folder).slice(0, 12);
      return {
        submission: {
          kind: "work",
          work: hash,
          fingerprint,
          misnamed,
          ...(missing.length > 0 && { missing }),
          notes,
          environment,
          checks: Object.fromEntries(checks),
        },
        observations,
        ran: added.filter((each) => !(each.hash in known)).length,
      };
    });
  };
}
