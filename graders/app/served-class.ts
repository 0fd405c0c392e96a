import { hashData } from "../files/hash.ts";
import { type Mask, masksFor, NO_MASK } from "../marking/anonymous.ts";
import type { Marking } from "../marking/marking.ts";
import { shareOut, type Task, type WorkToMark, workId } from "../marking/piles.ts";
import type { Tree } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { studentLabel } from "../model/wording.ts";
import { visible } from "../reports/text/visible.ts";
import type { Rules } from "../rescoring/rules.ts";
import { type Owners, saveTeam, type Team, teamOf } from "../store/marking-files.ts";
import { byStudent, type Store } from "../store/store.ts";
import { inTurn } from "../store/writer.ts";
import { groupBy, inOrder } from "../submissions/paths.ts";
import { ClassIndex, type IndexedStudent, rulesFor } from "./class-index.ts";
import type { WorkLink } from "./protocol.ts";
import { Refusal } from "./refusal.ts";

/** One submission. A group that shares it is marked once, under its first member. */
export interface ServedWork extends WorkToMark {
  readonly id: string;
  readonly row: IndexedStudent;
  readonly members: readonly IndexedStudent[];
}

/** Whose link a request came by. */
export interface Viewer {
  readonly name: string;
  readonly isInstructor: boolean;
}

/** A task as one marker has it. */
export interface OwnTask extends Task {
  readonly isSecond: boolean;
  readonly isDone: boolean;
}

interface Arranged {
  readonly rows: readonly IndexedStudent[];
  readonly team: Team;
  readonly works: readonly ServedWork[];
  readonly first: ReadonlyMap<string, Owners>;
  readonly second: ReadonlyMap<string, Owners>;
}

/** An output folder while it is served: its students as works, in their shuffled order, and who has which. */
export class ServedClass {
  readonly store: Store;
  readonly index: ClassIndex;
  /** For anonymous marking: the words that are common in the class's code. */
  ordinaryWords: ReadonlySet<string> = new Set();
  readonly #ids = new Map<string, string>();
  #team: Team | undefined;
  #arranged: Arranged | undefined;
  #masks: ReturnType<typeof masksFor> | undefined;

  constructor(
    readonly marking: Marking,
    readonly starter: Tree,
  ) {
    this.store = marking.store;
    this.index = new ClassIndex(this.store);
  }

  get team(): Team {
    this.#team ??= teamOf(this.store);
    if (this.#team === undefined)
      throw new GraderError(`${this.store.paths.team} has gone. Start goldstar serve again.`);
    return this.#team;
  }

  get rules(): Rules {
    return rulesFor(this.store, this.store.lastRun.assignment);
  }

  get works(): readonly ServedWork[] {
    return this.#arrangement().works;
  }

  /** Takes in what other commands have done, and shares out any new work. */
  async refresh(): Promise<void> {
    const before = this.index.rows;
    await this.index.refresh();
    this.#team = undefined;
    if (this.index.rows !== before) this.#masks = undefined;
    const isUnowned = ({ student, tasks }: ServedWork): boolean =>
      tasks.some(({ item, markedBy }) => !markedBy && !this.team.markers.includes(this.ownerOf(student, item) ?? ""));
    if (this.works.some(isUnowned)) await this.changeTeam((team) => shareOut(team, this.works, false));
  }

  /** `change` is given the team as it is on disk, where a second server may have changed it. */
  changeTeam(change: (team: Team) => Team): Promise<void> {
    return inTurn(this.store, async () => {
      this.#team = undefined;
      const changed = change(this.team);
      if (hashData(changed) !== hashData(this.team)) saveTeam(this.store, changed);
      this.#team = undefined;
    });
  }

  ownerOf(student: string, item: string, round: "first" | "second" = "first"): string | undefined {
    const owners = this.#arrangement()[round].get(student) ?? {};
    return Object.hasOwn(owners, item) ? owners[item] : undefined;
  }

  tasksOf({ student, tasks }: ServedWork, marker: string): OwnTask[] {
    return tasks.flatMap((task) => {
      const isSecond = this.ownerOf(student, task.item, "second") === marker;
      if (!isSecond && this.ownerOf(student, task.item) !== marker) return [];
      return [{ ...task, isSecond, isDone: (isSecond ? task.secondMarkedBy : task.markedBy) !== undefined }];
    });
  }

  /** A marker can open only what is in their pile. */
  workFor({ name, isInstructor }: Viewer, id: string): ServedWork {
    const work = this.works.find((each) => each.id === id);
    if (work === undefined) throw new Refusal(404, "There is no such work in this class.");
    if (isInstructor || this.tasksOf(work, name).length > 0) return work;
    throw new Refusal(403, "This work is in another marker's pile.");
  }

  workOfStudent(student: string): ServedWork | undefined {
    return this.works.find(({ members }) => members.some((member) => member.student === student));
  }

  linkTo({ id, members }: ServedWork): WorkLink {
    if (this.team.anonymous) return { id, label: `Student ${id.slice(0, 6).toUpperCase()}` };
    return {
      id,
      label: visible(members.map(({ student, listed }) => studentLabel({ student, name: listed.name })).join(", ")),
    };
  }

  maskOf({ members }: Pick<ServedWork, "members">): Mask {
    if (!this.team.anonymous) return NO_MASK;
    this.#masks ??= masksFor(
      this.index.rows.map(({ listed }) => listed),
      this.ordinaryWords,
    );
    return this.#masks(members.map(({ listed }) => listed));
  }

  /** Names a file without its path, which may hold a name. */
  fileId(path: string): string {
    return hashData([this.team.salt, path]).slice(0, 10);
  }

  #arrangement(): Arranged {
    const [{ rows }, team, last] = [this.index, this.team, this.#arranged];
    if (last?.rows === rows && last.team === team) return last;
    const isSameTeam = last?.team === team;
    this.#arranged = {
      ...{ rows, team, works: this.#worksAmong(rows, team) },
      first: isSameTeam ? last.first : new Map(team.first),
      second: isSameTeam ? last.second : new Map(team.second),
    };
    return this.#arranged;
  }

  #worksAmong(rows: readonly IndexedStudent[], team: Team): ServedWork[] {
    const shared = groupBy(rows, (row): unknown =>
      row.listed.group === undefined || row.stored === undefined ? row : `${row.stored} ${row.listed.group}`,
    );
    const isExcused = ({ grade }: IndexedStudent): number => Number(grade.state === "excused");
    const works = [...shared.values()].map((members): ServedWork => {
      const [row] = members.sort((a, b) => isExcused(a) - isExcused(b) || byStudent(a.student, b.student));
      const { student, tasks } = row;
      const id = this.#ids.get(student) ?? workId(team, student);
      this.#ids.set(student, id);
      return { id, student, tasks, row, members };
    });
    return works.sort((a, b) => inOrder(a.id, b.id));
  }
}
