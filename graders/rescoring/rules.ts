import { type Decision, decisionsInForce } from "../gradebook/decisions.ts";
import { parseDecisions } from "../gradebook/decisions-file.ts";
import type { Allowance } from "../gradebook/late.ts";
import { type Item, itemsOf } from "../gradebook/marks.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Snapshot } from "../store/record.ts";
import type { Store } from "../store/store.ts";

/** An assignment and what staff have said about the whole class, arranged for looking up one student. */
export interface Rules {
  readonly assignment: Assignment;
  readonly items: ReadonlyMap<string, Item>;
  readonly allowances: ReadonlyMap<string, Allowance>;
  readonly decisions: ReadonlyMap<string, readonly Decision[]>;
  readonly warnings: readonly string[];
}

const known = new WeakMap<Snapshot, WeakMap<Assignment, Rules>>();

/** Throws if the decisions cannot be read. */
export function rulesOf({ paths }: Store, assignment: Assignment, snapshot: Snapshot): Rules {
  const byAssignment = known.get(snapshot) ?? new WeakMap<Assignment, Rules>();
  const rules = byAssignment.get(assignment) ?? arranged(assignment, snapshot, paths.decisions);
  known.set(snapshot, byAssignment.set(assignment, rules));
  return rules;
}

function arranged(assignment: Assignment, snapshot: Snapshot, decisionsPath: string): Rules {
  const { byCheck, lapsed } = decisionsInForce(assignment, parseDecisions(snapshot.decisions, decisionsPath));
  const allowances = new Map(snapshot.allowances.map((allowance) => [allowance.student, allowance]));
  return { assignment, items: itemsOf(assignment), allowances, decisions: byCheck, warnings: lapsed };
}
