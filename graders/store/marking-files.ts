import type { StockComment } from "../gradebook/deductions.ts";
import { lostError } from "./files.ts";
import type { Store } from "./store.ts";

/** Who marks each item of one student's work: a marker's name, by rubric line or check key. */
export type Owners = Readonly<Record<string, string>>;

/** How a team marks. What is said once holds until it is changed. */
export interface TeamSettings {
  /** Who may settle disagreements, decide on mistakes and change anyone's marks. */
  readonly instructor: string;
  /** Those among whom the work is shared out. Never empty. */
  readonly markers: readonly string[];
  readonly share: "student" | "line";
  readonly anonymous: boolean;
  /** The percentage of the work that is marked twice. */
  readonly double: number;
}

export interface Team extends TeamSettings {
  /** Random. It fixes the order of marking, and keeps an anonymous label from being worked out from an id. */
  readonly salt: string;
  /** By student. */
  readonly first: readonly (readonly [student: string, Owners])[];
  readonly second: readonly (readonly [student: string, Owners])[];
}

/** A stock comment that was made while marking. One that is retired is no longer offered. */
export interface MadeComment extends StockComment {
  readonly author: string;
  readonly retired?: true;
  /** An edit has yet to reach everyone who has the comment. */
  readonly unsent?: true;
}

export function teamOf(store: Store): Team | undefined {
  return read<Team>(store, store.paths.team, "share out the work again");
}

export function saveTeam({ files, paths }: Store, team: Team): void {
  files.writeJson(paths.team, team, { flush: true });
}

/** Oldest first. */
export function madeCommentsOf(store: Store): readonly MadeComment[] {
  return read<{ comments: MadeComment[] }>(store, store.paths.stock, "make the stock comments again")?.comments ?? [];
}

export function saveMadeComments({ files, paths }: Store, comments: readonly MadeComment[]): void {
  files.writeJson(paths.stock, { comments }, { flush: true });
}

function read<T>({ files }: Store, path: string, remedy: string): T | undefined {
  const data = files.rememberedJson<T>(path);
  if (data !== undefined || !files.exists(path)) return data;
  throw lostError(path, `Put it back from a backup, or delete both and ${remedy}. No mark is lost by that.`);
}
