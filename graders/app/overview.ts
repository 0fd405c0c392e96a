import { takeMore } from "../marking/piles.ts";
import { visible } from "../reports/text/visible.ts";
import { isBeingGraded } from "../store/lock.ts";
import { whyUnfinished } from "../store/output.ts";
import type { ListedWork, Overview, Progress } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { ServedClass, ServedWork, Viewer } from "./served-class.ts";

const MOST_TAKEN = 5;

export interface PileEntry {
  readonly work: ServedWork;
  readonly isDone: boolean;
}

export function pileOf(served: ServedClass, marker: string): PileEntry[] {
  return served.works.flatMap((work) => {
    const tasks = served.tasksOf(work, marker);
    return tasks.length > 0 ? [{ work, isDone: tasks.every(({ isDone }) => isDone) }] : [];
  });
}

export function progressOf(marker: string, pile: readonly PileEntry[]): Progress {
  return { marker, done: pile.filter(({ isDone }) => isDone).length, total: pile.length };
}

export function overviewFor(served: ServedClass, { name, isInstructor }: Viewer): Overview {
  const { team, store, works } = served;
  const pile = pileOf(served, name);
  const done = new Map(pile.map(({ work, isDone }) => [work, isDone]));
  const listed = (work: ServedWork): ListedWork => {
    const { student, tasks, row } = work;
    const owners = tasks.flatMap(({ item }) => [
      served.ownerOf(student, item),
      served.ownerOf(student, item, "second"),
    ]);
    const needsStaff = row.grade.state === "held" || row.grade.state === "error";
    const attention = isInstructor ? [...(needsStaff ? [row.reason ?? ""] : []), ...row.flags].join(" ") : "";
    return {
      ...served.linkTo(work),
      ...(isBlindTo(served, work, name)
        ? { state: "pending", score: null }
        : { state: row.grade.state, score: row.grade.score }),
      markers: isInstructor ? [...new Set(owners.filter((owner) => owner !== undefined))] : [],
      done: done.get(work),
      attention: attention === "" ? undefined : visible(served.maskOf(work).path(attention)),
    };
  };
  return {
    progress: team.markers.map((marker) => progressOf(marker, pileOf(served, marker))),
    works: (isInstructor ? works : [...done.keys()]).map(listed),
    next: pile.find(({ isDone }) => !isDone)?.work.id,
    canTakeMore: team.markers.includes(name) && takeMore(team, works, name, MOST_TAKEN) !== undefined,
    behind: isBeingGraded(store.paths) ? "grading" : whyUnfinished(store) ? "marks" : undefined,
  };
}

/** A second marker sees nothing that the first gave, not even the total. The instructor does once they have marked. */
export function isBlindTo(served: ServedClass, work: ServedWork, marker: string): boolean {
  const mustNotSee = (isDone: boolean): boolean => marker !== served.team.instructor || !isDone;
  return served.tasksOf(work, marker).some(({ isSecond, isDone }) => isSecond && mustNotSee(isDone));
}

export function takeMoreWork(served: ServedClass, { name }: Viewer): Promise<void> {
  return served.changeTeam((team) => {
    const changed = team.markers.includes(name) ? takeMore(team, served.works, name, MOST_TAKEN) : undefined;
    if (changed === undefined) throw new Refusal(409, "Nobody has work to spare.");
    return changed;
  });
}
