import { groupBy } from "../submissions/paths.ts";
import type { Student } from "../submissions/student.ts";
import type { Enrolled, Roster } from "./roster.ts";
import { PARTICIPANT } from "./rosters/moodle.ts";
import { looseSpelling } from "./sheet.ts";

export type Person = Pick<Student, "id" | "name" | "aliases" | "lms">;

export interface Match {
  /** `group` gives one submission to all its rows. With `doubt`, there are too many rows or too many people. */
  readonly by: "id" | "name" | "group" | "doubt";
  readonly rows: readonly Enrolled[];
  /** The doubt is only that several people have this row, each by one of its ids: they are one student. */
  readonly underSeveralIds?: boolean;
}

/** Finds each person's rows on a roster. One who is on none has no match. */
export function matchRoster<P extends Person>(people: readonly P[], roster: Roster): Map<P, Match> {
  const { students } = roster;
  const chosen = index(students, ({ submission }) => (submission === undefined ? [] : [submission]));
  const groups = index(students, ({ group }) => (group === undefined ? [] : [looseSpelling(group)]));
  const ids = index(students, ({ id }) => [id]);
  const aliases = index(students, ({ id, aliases }) => [id, ...aliases]);
  const folded = index(students, ({ id, aliases }) => [id, ...aliases].map((each) => each.toLowerCase()));
  const names = index(students, ({ name }) => formsOf(name ?? ""));
  const matches = new Map<P, Match>();
  const taken = new Set<Enrolled>();
  const round = (by: Match["by"], find: (person: P) => readonly Enrolled[] | undefined): void => {
    for (const person of people) {
      const rows = matches.has(person) ? [] : [...new Set(find(person))];
      if (rows.length > 0) matches.set(person, { by: rows.length > 1 && by !== "group" ? "doubt" : by, rows });
    }
    for (const { rows } of matches.values()) for (const row of rows) taken.add(row);
  };
  const keysOf = ({ id, aliases = [] }: P): string[] => [id, ...aliases];
  const free = (rows: readonly Enrolled[] | undefined): Enrolled[] => (rows ?? []).filter((row) => !taken.has(row));

  round("group", ({ id }) => chosen.get(id));
  // A group's id in a Moodle download may equal some participant's.
  round("group", (person) => {
    const own = ids.get(person.id)?.some((row) => isNamed(person, row));
    return person.name === undefined || own ? undefined : free(groups.get(looseSpelling(person.name)));
  });
  round("id", (person) => ids.get(person.id)?.filter((row) => isTrusted(person) || couldBe(person, row)));
  round("id", (person) =>
    keysOf(person)
      .flatMap((key) => aliases.get(key) ?? [])
      .filter((row) => couldBe(person, row)),
  );
  round("id", (person) =>
    free(keysOf(person).flatMap((key) => folded.get(key.toLowerCase()) ?? [])).filter((row) => couldBe(person, row)),
  );
  round("group", (person) => (person.name === undefined ? free(groups.get(looseSpelling(person.id))) : undefined));
  // Where ids have matched, both sides use the same ones, and a namesake with another id is another person.
  const sharedIds = [...matches.values()].some(({ by }) => by === "id");
  round("name", (person) =>
    sharedIds && person.lms !== "brightspace" ? undefined : free(names.get(looseSpelling(person.name ?? person.id))),
  );
  return withDoubts(matches);
}

/** These ids are the only ones that their system shows, or were chosen by staff. */
function isTrusted({ lms }: Person): boolean {
  return lms !== "moodle" && lms !== "brightspace";
}

/** Two numbers from different systems can be equal by chance, so the names must not be wholly unlike. */
export function couldBe(person: Person, row: Pick<Enrolled, "name">): boolean {
  if (person.name === undefined || row.name === undefined || PARTICIPANT.test(person.name)) return true;
  if (!/^\d+$/.test(person.id) || person.lms === "gradescope" || person.lms === "blackboard") return true;
  const key = looseSpelling(person.name);
  return isNamed(person, row) || wordsOf(row.name).some((word) => word.length > 1 && key.includes(word));
}

function isNamed({ name = "" }: Person, row: Pick<Enrolled, "name">): boolean {
  return formsOf(row.name ?? "").includes(looseSpelling(name));
}

/** A name with its words turned round in each way, as `Ada Example` and `exampleada`. */
function formsOf(name: string): string[] {
  const words = wordsOf(name);
  return words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join(""));
}

function wordsOf(name: string): string[] {
  return name
    .split(/[\s,]+/)
    .map(looseSpelling)
    .filter(Boolean);
}

/** Two people who claim one row are both in doubt. */
function withDoubts<P>(matches: ReadonlyMap<P, Match>): Map<P, Match> {
  const claims = groupBy(
    [...matches.values()].flatMap(({ by, rows }) => rows.map(({ id }) => ({ id, by }))),
    ({ id }) => id,
  );
  const withDoubt = (match: Match): Match => {
    const rivals = match.rows.flatMap(({ id }) => claims.get(id) ?? []);
    if (rivals.length === match.rows.length) return match;
    return { ...match, by: "doubt", underSeveralIds: rivals.every(({ by }) => by === "id") };
  };
  return new Map([...matches].map(([person, match]) => [person, withDoubt(match)]));
}

function index(
  students: readonly Enrolled[],
  keysOf: (student: Enrolled) => readonly string[],
): Map<string, Enrolled[]> {
  const pairs = students.flatMap((student) => [...new Set(keysOf(student))].map((key) => ({ key, student })));
  const grouped = groupBy(
    pairs.filter(({ key }) => key !== ""),
    ({ key }) => key,
  );
  return new Map([...grouped].map(([key, group]) => [key, group.map(({ student }) => student)]));
}
