import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import { hashOfAssignment, keepAssignment } from "../store/assignments.ts";
import { classRows } from "../store/class-list.ts";
import { lastOf, type Manifest, type Run, type Settings, type Snapshot } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { changesBetween } from "./moves.ts";
import { type Rules, rulesOf } from "./rules.ts";

export interface Plan {
  readonly command: Run["command"];
  readonly assignment: Assignment;
  readonly snapshot: Snapshot;
  readonly settings: Settings;
}

/**
 * One command's changes to an output folder. A run enters the manifest as unfinished before its first change, and is
 * marked finished after its last, so a reader always knows whether the class is whole. A run that changes nothing
 * leaves no trace. Use it only in a turn: between turns, markers may have added runs of their own.
 */
export class OpenRun {
  readonly rules: Rules;
  /** The hash of the plan's assignment. */
  readonly assignment: string;
  readonly #snapshot: string;
  #changes: ReadonlyMap<string, string> | undefined;

  /** `hashes` saves working out those of a plan that is stored already. */
  constructor(
    readonly store: Store,
    readonly plan: Plan,
    hashes: Partial<Pick<Run, "assignment" | "snapshot">> = {},
  ) {
    this.rules = rulesOf(store, plan.assignment, plan.snapshot);
    this.assignment = hashes.assignment ?? hashOfAssignment(plan.assignment);
    this.#snapshot = hashes.snapshot ?? hashData(plan.snapshot);
  }

  /** A run that keeps the last one's assignment and settings, and its snapshot too unless one is given. */
  static following(store: Store, command: Run["command"], snapshot?: Snapshot): OpenRun {
    const last = store.lastRun;
    const plan = {
      command,
      assignment: store.assignment(last.assignment),
      snapshot: snapshot ?? store.snapshot(last.snapshot),
      settings: store.manifest.settings,
    };
    return new OpenRun(store, plan, { assignment: last.assignment, snapshot: snapshot ? undefined : last.snapshot });
  }

  /** The last run that finished: what students are said to move from. */
  get previous(): Run | undefined {
    return this.#runs.findLast(({ finished }) => finished);
  }

  get number(): number {
    return (this.previous?.number ?? 0) + 1;
  }

  get isBegun(): boolean {
    return this.#runs.length > 0 && lastOf(this.#runs).finished === undefined;
  }

  /** Whether a student whose submission and marks are as they were can keep their pages and their row. */
  get keepsRules(): boolean {
    return this.#isLastRunsPlan() && classRows(this.store) !== undefined;
  }

  /** What staff changed about each check since `previous`. */
  get changes(): ReadonlyMap<string, string> {
    const { store, previous, plan } = this;
    const changed = previous && previous.assignment !== this.assignment;
    const isThere = changed && store.files.exists(store.paths.assignment(previous.assignment));
    this.#changes ??= isThere ? changesBetween(store.assignment(previous.assignment), plan.assignment) : new Map();
    return this.#changes;
  }

  /** An earlier version of the assignment, under this run's decisions and allowances. */
  rulesFor(assignment: string): Rules {
    if (assignment === this.assignment) return this.rules;
    return rulesOf(this.store, this.store.assignment(assignment), this.plan.snapshot);
  }

  /** A new plan is a change by itself, whether or not it moves anyone. */
  beginIfNewPlan(): void {
    if (this.isBegun || !this.#isLastRunsPlan()) this.begin();
  }

  /** Call it before any change to a student. It takes over a run that is unfinished, and marks join one as it is. */
  begin(): void {
    const { store, plan } = this;
    const onlyMarks = plan.command === "marks" && this.#isLastRunsPlan();
    if (this.isBegun && (onlyMarks || (store.lastRun.command === plan.command && this.#isLastRunsPlan()))) return;
    if (!onlyMarks) {
      store.files.remove(store.paths.classList);
      this.keepPlan();
    }
    const { number, assignment } = this;
    this.#save({
      number,
      command: plan.command,
      started: new Date().toISOString(),
      assignment,
      snapshot: this.#snapshot,
    });
  }

  keepPlan(): void {
    const { files, paths } = this.store;
    keepAssignment(files, this.assignment, this.plan.assignment);
    files.writeJson(paths.snapshot(this.#snapshot), this.plan.snapshot, { flush: true });
  }

  finish(summary: string): void {
    if (this.isBegun) this.#save({ ...this.store.lastRun, finished: { at: new Date().toISOString(), summary } });
  }

  get #runs(): readonly Run[] {
    return this.store.holdsGrades ? this.store.manifest.runs : [];
  }

  #isLastRunsPlan(): boolean {
    const last = this.#runs.at(-1);
    if (last?.assignment !== this.assignment || last.snapshot !== this.#snapshot) return false;
    return hashData(this.store.manifest.settings) === hashData(this.plan.settings);
  }

  #save(run: Run): void {
    const { assignment, settings } = this.plan;
    const runs = [...this.#runs.filter(({ finished }) => finished), run];
    const manifest: Manifest = { assignment: assignment.id, settings, runs };
    this.store.files.writeJson(this.store.paths.manifest, manifest, { flush: true });
  }
}
