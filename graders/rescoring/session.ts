import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Manifest, Run, Settings } from "../store/record.ts";
import type { Staff } from "../store/staff.ts";
import { storedText } from "../store/stored.ts";
import type { Writer } from "../store/writer.ts";
import { type Rules, rulesOf } from "./assess.ts";
import { changesBetween } from "./moves.ts";

export interface Plan {
  readonly command: Run["command"];
  readonly assignment: Assignment;
  readonly staff: Staff;
  readonly settings: Settings;
}

/**
 * One run on an output folder. It enters the manifest as unfinished before its first change, and is marked finished
 * after its last, so a reader always knows whether the class is whole. A run that changes nothing leaves no trace.
 */
export class Session {
  readonly run: Run;
  /** The last run that finished: what students are said to move from. */
  readonly previous: Run | undefined;
  readonly rules: Rules;
  /** What staff changed about each check since `previous`. */
  readonly changes: ReadonlyMap<string, string>;
  /** The last run finished, and had this same plan. */
  readonly sameRules: boolean;
  readonly #earlier: readonly Run[];
  readonly #otherRules = new Map<string, Rules>();
  #begun = false;

  constructor(
    readonly writer: Writer,
    readonly plan: Plan,
  ) {
    const { store } = writer;
    const runs = store.manifest?.runs ?? [];
    this.#earlier = runs.filter((run) => run.finished !== undefined);
    this.previous = this.#earlier.at(-1);
    this.run = {
      number: (this.previous?.number ?? 0) + 1,
      command: plan.command,
      started: new Date().toISOString(),
      assignment: hashData(plan.assignment),
    };
    this.rules = rulesOf(plan.assignment, plan.staff, store.layout.decisions);
    this.changes = changesBetween(
      this.previous ? store.assignment(this.previous.assignment) : plan.assignment,
      plan.assignment,
    );
    this.sameRules =
      runs.length === this.#earlier.length &&
      this.previous?.assignment === this.run.assignment &&
      this.previous.finished?.staff === hashData(plan.staff) &&
      hashData(store.manifest?.settings) === hashData(plan.settings);
    if (!this.sameRules) this.begin();
  }

  get begun(): boolean {
    return this.#begun;
  }

  /** Call it before any change to a student. */
  begin(): void {
    if (this.#begun) return;
    this.#begun = true;
    const { writer, plan } = this;
    const { layout, manifest } = writer.store;
    // The manifest comes first in a new folder, since it is what marks the folder as ours.
    if (manifest === undefined) this.#save(this.run);
    writer.writeOnce(layout.assignment(this.run.assignment), () => plan.assignment);
    this.#save(this.run);
    writer.write(layout.marks, storedText({ marks: plan.staff.marks }, 2));
    writer.write(layout.allowances, storedText({ allowances: plan.staff.allowances }, 2));
  }

  finish(summary: string): void {
    if (!this.#begun) return;
    const staff = hashData(this.plan.staff);
    this.writer.writeOnce(this.writer.store.layout.snapshot(staff), () => this.plan.staff);
    this.#save({ ...this.run, finished: { at: new Date().toISOString(), staff, summary } });
  }

  /** An earlier version of the assignment, under today's marks and decisions. */
  rulesFor(assignment: string): Rules {
    const { store } = this.writer;
    const rules =
      this.#otherRules.get(assignment) ??
      rulesOf(store.assignment(assignment), this.plan.staff, store.layout.decisions);
    this.#otherRules.set(assignment, rules);
    return rules;
  }

  #save(run: Run): void {
    const { assignment, settings } = this.plan;
    const manifest: Manifest = { assignment: assignment.id, settings, runs: [...this.#earlier, run] };
    this.writer.write(this.writer.store.layout.manifest, storedText(manifest, 2));
  }
}
