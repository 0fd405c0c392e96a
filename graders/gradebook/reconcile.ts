import { hashTree } from "../files/hash.ts";
import { studentLabel } from "../model/wording.ts";
import { instantOf, safeId } from "../submissions/entries.ts";
import { groupBy, inOrder, listOf } from "../submissions/paths.ts";
import type { Class, ClassEntry, Student, Submission } from "../submissions/student.ts";
import { type Match, matchRoster } from "./match.ts";
import type { Enrolled, Roster } from "./roster.ts";
import { looseSpelling } from "./sheet.ts";

export interface Reconciled extends ClassEntry {
  /** For staff: how the student was placed, where that is worth a look. */
  readonly flags: readonly string[];
}

export interface Reconciliation {
  /** Everyone to record, in order of id: the enrolled, and strangers, who are graded too. */
  readonly entries: readonly Reconciled[];
  /** With a roster: each enrolled student is in exactly one of the first three. */
  readonly counts?: {
    readonly matched: number;
    readonly absent: number;
    readonly held: number;
    readonly strangers: number;
  };
  /** Lines to print before grading. They hold names as students gave them, so make them visible first. */
  readonly report: readonly string[];
}

export const NOT_DOWNLOADED = "The LMS's sheet has a hand-in time for them, but the download has no work of theirs.";
const ON_GROUP_WORK = "Graded on the group's submission";
const BY_NAME = "Matched to the roster's";

/** All flags but those that only say how a student was found, which a whole class may have. */
export function bearsOnGrade(flag: string): boolean {
  return !flag.startsWith(ON_GROUP_WORK) && !flag.startsWith(BY_NAME);
}

/** Takes a class, and its roster if there is one, to the list of students to record. */
export function reconcile(found: Class, roster?: Roster): Reconciliation {
  const strays = found.strays.map((name) => `  not graded, as it belongs to no student: ${name}`);
  if (roster === undefined) {
    const heading = strays.length === 0 ? [] : ["Among the submissions:"];
    return { entries: found.entries.map((entry) => ({ flags: [], ...entry })), report: [...heading, ...strays] };
  }
  const matches = matchRoster(
    found.entries.map(({ student }) => student),
    roster,
  );
  const claims = found.entries.flatMap((entry) => {
    const match = matches.get(entry.student);
    return match === undefined ? [] : match.rows.map((row) => ({ row, entry, match }));
  });
  const claimsOn = groupBy(claims, ({ row }) => row.id);
  // Moodle's worksheet may list groups that have nothing to do with the submission; its downloads name those that do.
  // A collection knows its groups already, and its members' deadlines may give them different commits.
  const teams = groupBy(
    claims.filter(({ row }) => row.group !== undefined && roster.lms !== "moodle" && found.format !== "git"),
    ({ row }) => looseSpelling(row.group ?? ""),
  );
  const enrolled = roster.students.map((row) =>
    place(row, claimsOn.get(row.id) ?? [], (row.group && teams.get(looseSpelling(row.group))) || []),
  );
  const strangers = found.entries
    .filter(({ student }) => isStranger(matches.get(student)))
    .map((entry) => ({
      ...entry,
      flags: [strangeness(entry.student, matches.get(entry.student), roster), ...(entry.flags ?? [])],
    }));

  const ofKind = (...kinds: Submission["kind"][]): Reconciled[] =>
    enrolled.filter(({ submission }) => kinds.includes(submission.kind));
  const [matched, absent, held] = [ofKind("files"), ofKind("absent", "excused"), ofKind("held", "no-files")];
  const byName = claims.filter(({ match }) => match.by === "name").length;
  const report = [
    `${enrolled.length} enrolled = ${matched.length} matched + ${absent.length} absent + ${held.length} held; ` +
      `${strangers.length} ${strangers.length === 1 ? "stranger" : "strangers"}`,
    ...(byName === 0 ? [] : [`  ${byName} matched by name, as the roster lacks the ids of the submissions`]),
    ...absent.map(({ student }) => `  absent: ${studentLabel(student)}`),
    ...held.map(
      ({ student, submission }) =>
        `  held: ${studentLabel(student)}. ${"reason" in submission ? submission.reason : ""}`,
    ),
    ...strangers.map(({ student, flags }) => `  stranger: ${studentLabel(student)}. ${flags.join(" ")}`),
    ...strays,
  ];
  return {
    entries: withUniqueIds([...enrolled, ...strangers]).sort((a, b) => inOrder(a.student.id, b.student.id)),
    counts: { matched: matched.length, absent: absent.length, held: held.length, strangers: strangers.length },
    report,
  };
}

function isStranger(match: Match | undefined): boolean {
  return match === undefined || (match.by === "doubt" && !match.underSeveralIds);
}

interface Claim {
  readonly row: Enrolled;
  readonly entry: ClassEntry;
  readonly match: Match;
}

/** A matched student keeps the id of their submission, so that giving a roster later renames nobody. */
function place(row: Enrolled, own: readonly Claim[], team: readonly Claim[]): Reconciled {
  const [first] = own;
  const alone = first !== undefined && !isStranger(first.match) && first.match.rows.length === 1;
  const mine = alone && (first.match.by !== "group" || row.submission !== undefined) ? first.entry.student : undefined;
  const id = mine?.id ?? safeId(row.id);
  const aliases = [...new Set([row.id, ...row.aliases, ...(mine?.aliases ?? [])])].filter((each) => each !== id);
  const who = { id, name: row.name ?? mine?.name, rosterId: row.id, aliases };
  const claims = team.length > 0 ? team : own;
  const doubted = claims.filter(({ match }) => isStranger(match));
  if (doubted.length > 0) {
    const sources = listOf([...new Set(doubted.map(({ entry }) => entry.student.id))]);
    const reason = `It is not clear whose work is in ${sources}. Give the roster a "submission" column with the right id.`;
    return { student: who, submission: { kind: "held", reason }, flags: [] };
  }
  const handed = [...groupBy(claims, ({ entry }) => entry.student.source ?? entry.student.id).values()].map(
    ([{ entry }]) => entry,
  );
  // Two ids may be one student's only by chance, so neither submission is ever dropped for being the earlier.
  const underSeveralIds = claims.some(({ match }) => match.underSeveralIds);
  const [work, ...rivals] = underSeveralIds ? handed : contenders(handed);
  if (work === undefined) {
    const flags = [...(row.flags ?? []), ...(row.submitted === undefined ? [] : [NOT_DOWNLOADED])];
    return { student: who, submission: { kind: "absent", reason: "Nothing was handed in." }, flags };
  }
  const shared = work.student.source !== mine?.source;
  const isGroupsOwn = own.some(({ entry, match }) => entry === work && match.by === "group") && !row.submission;
  return {
    student: {
      ...work.student,
      ...who,
      group: team.length > 0 || shared ? row.group : work.student.group,
      submitted: work.student.submitted ?? row.submitted,
      returnPrefix: (isGroupsOwn ? work.student : mine)?.returnPrefix,
    },
    submission:
      rivals.length === 0 ? work.submission : ifAlike([work, ...rivals], team.length > 0 ? "group" : "student"),
    flags: [
      ...(first?.match.by === "name" ? [`${BY_NAME} ${row.id} by name.`] : []),
      ...(row.flags ?? []),
      ...(work.flags ?? []),
      ...(shared ? [`${ON_GROUP_WORK}, ${work.student.source}.`] : []),
    ],
  };
}

/** Of a group's submissions, the latest; all of them where that is not known. A note with no files is not one. */
function contenders(entries: readonly ClassEntry[]): readonly ClassEntry[] {
  const withFiles = entries.filter(({ submission }) => submission.kind !== "no-files");
  if (withFiles.length === 0) return entries.slice(0, 1);
  if (withFiles.some(({ student }) => student.submitted === undefined)) return withFiles;
  const latest = Math.max(...withFiles.map(instantOf));
  return withFiles.filter((entry) => instantOf(entry) === latest);
}

/** Members who each hand in the same work have handed in one thing. */
function ifAlike(entries: readonly ClassEntry[], who: "group" | "student"): Submission {
  const sources = listOf(entries.map(({ student }) => student.source ?? student.id));
  const reason = `The ${who} handed in ${sources}, which differ. Keep only the one to be graded.`;
  return {
    kind: "files",
    async takeIn(assignment, onListed) {
      const intakes = await Promise.all(
        entries.map(({ submission }, index) =>
          submission.kind === "files"
            ? submission.takeIn(assignment, index === 0 ? onListed : undefined)
            : { kind: "held" as const, reason: submission.reason },
        ),
      );
      const versions = new Set(intakes.map((each) => (each.kind === "work" ? hashTree(each.work.files) : each.reason)));
      const [first] = intakes;
      if (first !== undefined && versions.size === 1) return first;
      return intakes.find(({ kind }) => kind === "held") ?? { kind: "held", reason };
    },
  };
}

function strangeness({ id }: Student, match: Match | undefined, { students }: Roster): string {
  if (match !== undefined) return `It may be the work of ${match.rows.map(studentLabel).join(" or ")}.`;
  const bare = (text: string): string => text.replace(/^0+|\.0$/g, "");
  const like = students.find((row) => row.id !== id && bare(row.id) === bare(id));
  return `Not on the roster${like === undefined ? "" : `, which has ${like.id}; a spreadsheet may have changed its zeros`}.`;
}

/** Ids from two systems can be equal by chance, and two people must never share a result. */
function withUniqueIds(entries: readonly Reconciled[]): Reconciled[] {
  const used = new Set<string>();
  return entries.map((entry) => {
    let { id } = entry.student;
    for (let copy = 2; used.has(id); copy++) id = `${entry.student.id}~${copy}`;
    used.add(id);
    return id === entry.student.id ? entry : { ...entry, student: { ...entry.student, id } };
  });
}
