// What the server and the browser say to each other. In anonymous marking, none of it holds a student's name or id.

import type { Deduction, StockComment } from "../gradebook/deductions.ts";
import type { Lean } from "../marking/agreement.ts";
import type { Level } from "../model/assignment.ts";
import type { State } from "../model/result.ts";
import type { ShownCell } from "../reports/notebook/markup.ts";

/** Made on the server by the components of the static pages, which escape all text. */
export type Html = string;

export interface WorkLink {
  readonly id: string;
  readonly label: string;
}

export interface Progress {
  readonly marker: string;
  /** In students. */
  readonly done: number;
  readonly total: number;
}

export interface Session {
  readonly title: string;
  readonly me: string;
  readonly isInstructor: boolean;
  readonly anonymous: boolean;
  /** Keeps one folder's and one marker's drafts apart from another's in a browser. */
  readonly scope: string;
}

export interface ListedWork extends WorkLink {
  readonly state: State;
  readonly score: number | null;
  readonly markers: readonly string[];
  /** Whether the viewer has marked their part of it. Absent if it is not in their pile. */
  readonly done?: boolean;
  readonly attention?: string;
}

export interface Overview {
  readonly progress: readonly Progress[];
  /** The viewer's pile. The instructor gets the whole class. */
  readonly works: readonly ListedWork[];
  readonly next?: string;
  readonly canTakeMore: boolean;
  /** Why grades.csv is behind the marks, if it is. */
  readonly behind?: "marks" | "grading";
}

/** A file's text, or one cell's. */
export interface Block {
  readonly cell?: number;
  /** Safe to draw. */
  readonly lines: readonly string[];
  /** The numbers of the lines that came with the starter. */
  readonly starter: readonly number[];
  /** How many lines were too many to show. */
  readonly unshown?: number;
}

export interface ShownFile {
  readonly id: string;
  readonly name: string;
  readonly blocks: readonly Block[];
  readonly cells?: readonly ShownCell[];
  /** For a file that is not text. */
  readonly html?: Html;
}

export interface ShownCheck {
  readonly key: string;
  readonly title: string;
  readonly status: string;
  readonly html: Html;
  readonly place?: Place;
}

/** The part of a student's page that marking does not change. */
export interface WorkContent {
  readonly files: readonly ShownFile[];
  readonly language: string;
  readonly leftOut: readonly string[];
  /** Those that did not pass, and those that kept files. */
  readonly checks: readonly ShownCheck[];
  readonly passed: number;
  readonly checkCount: number;
  readonly versions?: Versions;
  readonly isChosenVersion?: boolean;
}

export interface Versions {
  readonly names: readonly [string, string];
  readonly difference: Html;
}

export interface ShownItem {
  readonly id: string;
  readonly title: string;
  readonly outOf: number;
  /** The mark is points to take away. */
  readonly takesAway: boolean;
  readonly levels: readonly Level[];
  readonly owner?: string;
  readonly canMark: boolean;
  readonly isMine: boolean;
  readonly isSecond: boolean;
  readonly mark?: {
    readonly points: number;
    readonly level?: string;
    readonly author?: string;
    readonly exact: boolean;
  };
  /** The marker's own comment on the item. */
  readonly comment?: string;
  /** Why an earlier mark must be given again. */
  readonly doubt?: string;
  readonly deducted: number;
  readonly score?: number;
}

export interface Place {
  /** A file's id. */
  readonly file?: string;
  readonly cell?: number;
  readonly line?: number;
  readonly lastLine?: number;
}

export interface PlacedComment extends Place {
  readonly id: string;
  readonly text: string;
  readonly author: string;
  readonly stock?: string;
  readonly deduction?: Deduction;
  readonly canChange: boolean;
  /** Only the instructor sees those of a second marker. */
  readonly isSecond?: boolean;
  /** Where it stood, if that was in work that has since been replaced. */
  readonly earlierPlace?: string;
}

export interface ShownStock extends StockComment {
  readonly key: string;
  readonly canChange: boolean;
}

export interface Choice {
  readonly id: string;
  readonly title: string;
  readonly outOf: number;
}

export interface WorkState extends WorkLink {
  readonly submission: string;
  readonly state: State;
  readonly reason?: string;
  readonly score: number | null;
  readonly autoScore: number;
  readonly maxScore: number;
  readonly notes: readonly string[];
  readonly items: readonly ShownItem[];
  readonly comments: readonly PlacedComment[];
  readonly stock: readonly ShownStock[];
  /** The rubric's lines. */
  readonly lines: readonly Choice[];
  /** For the instructor: every mark that was ever given, and all that can be regraded. */
  readonly history: readonly string[];
  readonly regradable: readonly Choice[];
  readonly progress: Progress;
  readonly previous?: string;
  readonly next?: string;
  readonly nextUnmarked?: string;
}

export interface OpenedWork {
  readonly state: WorkState;
  readonly content: WorkContent;
}

export type WorkChange =
  | { readonly kind: "mark"; readonly item: string; readonly mark: string }
  | { readonly kind: "remark"; readonly item: string; readonly text: string }
  | { readonly kind: "unmark"; readonly item: string }
  /** The instructor's last word on any item. The mark is the score itself. */
  | { readonly kind: "regrade"; readonly item: string; readonly mark: string; readonly reason: string }
  /** The browser chooses the id, so a request that is sent twice adds one comment. */
  | ({ readonly kind: "comment"; readonly id: string; readonly text?: string; readonly stock?: string } & Place)
  | { readonly kind: "uncomment"; readonly id: string }
  /** Puts an item's mark, or a comment, back as it was before a time. */
  | { readonly kind: "undo"; readonly before: string; readonly item?: string; readonly id?: string };

export interface ChangedWork {
  readonly state: WorkState;
  /** Absent if nothing changed. */
  readonly undo?: WorkChange;
}

export interface Suggestion {
  readonly text: string;
  readonly stock?: string;
}

export interface StockEdit extends StockComment {
  readonly retired?: boolean;
  readonly preview?: boolean;
}

/** Who is reached by a change, and how. */
export interface Preview {
  readonly moves: readonly { readonly label: string; readonly change: string }[];
}

export interface MistakeGroup {
  readonly check: string;
  readonly title: string;
  readonly id: string;
  readonly count: number;
  readonly asksForPerson: boolean;
  readonly reason: string;
  readonly decisions: readonly string[];
}

export interface MistakeDetail extends MistakeGroup {
  readonly answers: readonly { readonly id?: string; readonly works: readonly WorkLink[]; readonly html: Html }[];
}

export interface Ruling {
  readonly check: string;
  readonly group: string;
  readonly answer?: string;
  readonly accept?: boolean;
  readonly credit?: string;
  readonly comment?: string;
  readonly undo?: boolean;
  readonly preview?: boolean;
}

export interface Ruled extends Preview {
  /** The snapshots before and after it, by which it can be undone. */
  readonly undo?: { readonly from: string; readonly to: string };
}

export interface GivenScore {
  readonly marker: string;
  readonly score: number;
}

export interface Disagreement {
  readonly work: WorkLink;
  readonly submission: string;
  readonly line: Choice;
  readonly first: GivenScore;
  readonly second: GivenScore;
  readonly settled?: GivenScore;
}

export interface LineEvenness extends Choice {
  readonly pairs: number;
  readonly same: number;
  readonly alpha?: number;
  readonly leans: readonly Lean[];
}

export interface Evenness {
  readonly double: number;
  readonly lines: readonly LineEvenness[];
  readonly disagreements: readonly Disagreement[];
}

export interface UnlikeMarks {
  readonly line: Choice;
  readonly similarity: number;
  readonly sides: readonly (WorkLink & GivenScore)[];
}
