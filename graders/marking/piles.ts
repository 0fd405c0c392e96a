// Who marks what. Every item of every student's work has one owner, so two markers never meet by accident.

import { hashData } from "../files/hash.ts";
import type { Owners, Team } from "../store/marking-files.ts";
import { groupBy, inOrder } from "../submissions/paths.ts";

/** One thing that a person must mark in one student's work. */
export interface Task {
  readonly item: string;
  /** The rubric line that the item is, or is a check of. */
  readonly line: string;
  /** Who gave the mark that stands, if one does. */
  readonly markedBy?: string;
  readonly secondMarkedBy?: string;
}

export interface WorkToMark {
  readonly student: string;
  readonly tasks: readonly Task[];
}

type OwnersByStudent = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** Names a student's work without giving away whose it is. In this order, a class is shuffled. */
export function workId({ salt }: Pick<Team, "salt">, student: string): string {
  return hashData([salt, student]).slice(0, 10);
}

/**
 * Gives an owner to each task that has none, or whose owner has left. `afresh` shares out all that is unmarked again.
 * `works` must be in their shuffled order.
 */
export function shareOut(team: Team, works: readonly WorkToMark[], afresh: boolean): Team {
  const { markers } = team;
  const loads = new Map(markers.map((marker) => [marker, 0]));
  const give = (owners: Map<string, string>, item: string, marker: string): void => {
    owners.set(item, marker);
    loads.set(marker, (loads.get(marker) ?? 0) + 1);
  };
  const leastBusy = (among: readonly string[]): string =>
    among.reduce((best, each) => ((loads.get(each) ?? 0) < (loads.get(best) ?? 0) ? each : best));
  const kept = (earlier: Team["first"], markerOf: (task: Task) => string | undefined) => {
    const before = new Map(earlier);
    return new Map(
      works.map(({ student, tasks }) => {
        const owners = new Map<string, string>();
        const old = new Map(Object.entries(before.get(student) ?? {}));
        for (const task of tasks) {
          const [owner, marker] = [old.get(task.item), markerOf(task)];
          const stays = !afresh && owner !== undefined && markers.includes(owner);
          const keeper = stays ? owner : marker;
          if (keeper !== undefined) give(owners, task.item, keeper);
        }
        return [student, owners];
      }),
    );
  };
  /** One who has begun on a student's work gets the rest of it. */
  const oneOf = (among: readonly string[], owners: ReadonlyMap<string, string>): string =>
    [...owners.values()].find((owner) => among.includes(owner)) ?? leastBusy(among);

  const first = kept(team.first, ({ markedBy }) => markedBy);
  const second = kept(team.second, ({ secondMarkedBy }) => secondMarkedBy);
  const lines = [...new Set(works.flatMap(({ tasks }) => tasks.map(({ line }) => line)))];
  for (const { student, tasks } of works) {
    const owners = first.get(student) as Map<string, string>;
    for (const { item, line } of tasks.filter((task) => !owners.has(task.item))) {
      const usual = team.share === "line" ? markersOfLine(markers, lines, line) : markers;
      // Nobody marks the same item twice.
      const others = (among: readonly string[]) => among.filter((each) => each !== second.get(student)?.get(item));
      const among = [others(usual), others(markers)].find(({ length }) => length > 0) ?? markers;
      const owner = team.share === "line" ? leastBusy(among) : oneOf(among, owners);
      give(owners, item, owner);
    }
  }
  for (const { student, tasks } of markedTwice(team, works, first, second)) {
    const owners = second.get(student) as Map<string, string>;
    for (const { item } of tasks.filter((task) => isLine(task) && !owners.has(task.item))) {
      const among = markers.filter((marker) => marker !== first.get(student)?.get(item));
      if (among.length === 0) continue;
      const owner = oneOf(among, owners);
      give(owners, item, owner);
    }
  }
  return { ...team, first: stored(first), second: stored(second) };
}

/**
 * Moves to `marker` up to half of what the busiest other marker has not begun, from the end of their pile, which they
 * would reach last. Undefined if there is nothing to spare.
 */
export function takeMore(team: Team, works: readonly WorkToMark[], marker: string, most: number): Team | undefined {
  const [first, second] = [new Map(team.first), new Map(team.second)];
  const spareOf = (other: string): WorkToMark[] =>
    works.filter(({ student, tasks }) => {
      const theirs = tasks.filter(({ item }) => first.get(student)?.[item] === other);
      const isFree = ({ item, markedBy }: Task): boolean => !markedBy && second.get(student)?.[item] !== marker;
      return theirs.length > 0 && theirs.every(isFree);
    });
  const piles = team.markers.filter((other) => other !== marker).map((other) => ({ other, spare: spareOf(other) }));
  const [busiest] = piles.sort((a, b) => b.spare.length - a.spare.length);
  const count = Math.min(most, Math.floor((busiest?.spare.length ?? 0) / 2));
  if (busiest === undefined || count === 0) return undefined;
  for (const { student } of busiest.spare.slice(-count)) {
    const owners = Object.entries(first.get(student) ?? {});
    first.set(student, Object.fromEntries(owners.map(([item, was]) => [item, was === busiest.other ? marker : was])));
  }
  return { ...team, first: [...first] };
}

/** With more lines than markers each has several lines, and with fewer, several share one. */
function markersOfLine(markers: readonly string[], lines: readonly string[], line: string): readonly string[] {
  const period = Math.min(markers.length, lines.length);
  return markers.filter((_, index) => index % period === lines.indexOf(line) % period);
}

/** Those that were chosen before, and then others at random from each pile in turn, up to the team's share. */
function markedTwice(
  team: Team,
  works: readonly WorkToMark[],
  first: OwnersByStudent,
  second: OwnersByStudent,
): WorkToMark[] {
  const wasChosen = (student: string): boolean => !!second.get(student)?.size;
  const able = team.double > 0 ? works.filter(({ tasks }) => tasks.some(isLine)) : [];
  const chosen = able.filter(({ student }) => wasChosen(student));
  const wanted = Math.ceil((able.length * team.double) / 100) - chosen.length;
  if (wanted <= 0) return chosen;
  const others = able
    .filter(({ student }) => !wasChosen(student))
    .map((work) => ({ work, lot: hashData([team.salt, work.student, "twice"]) }))
    .sort((a, b) => inOrder(a.lot, b.lot));
  const piles = groupBy(others, ({ work }) => [...(first.get(work.student)?.values() ?? [])].join());
  const inTurn = [...piles.values()]
    .flatMap((pile) => pile.map(({ work }, turn) => ({ work, turn })))
    .sort((a, b) => a.turn - b.turn);
  return [...chosen, ...inTurn.slice(0, wanted).map(({ work }) => work)];
}

function isLine({ item, line }: Task): boolean {
  return item === line;
}

function stored(all: OwnersByStudent): (readonly [string, Owners])[] {
  return [...all].flatMap(([student, owners]) => (owners.size > 0 ? [[student, Object.fromEntries(owners)]] : []));
}
