import { join } from "node:path";
import { isFile, readIfThere } from "../../files/disk.ts";
import type { Allowance } from "../../gradebook/late.ts";
import type { Mark } from "../../gradebook/marks.ts";
import { parsed } from "../format.ts";
import type { OutputPaths } from "../paths.ts";
import {
  GIVEN_KINDS,
  type GivenKind,
  type GradedSubmission,
  type Run,
  type Settings,
  type StudentRecord,
  type UngradedSubmission,
} from "../record.ts";
import type { GradedOnly } from "../stored-files.ts";

export interface OldRun extends Omit<Run, "snapshot" | "finished"> {
  readonly finished?: { readonly at: string; readonly staff: string; readonly summary: string };
}

export interface OldManifest {
  readonly assignment: string;
  readonly settings: Omit<Settings, "given"> & { readonly given?: Partial<Record<GivenKind, string>> };
  readonly runs: readonly OldRun[];
}

export interface OldSnapshot {
  readonly marks: readonly Mark[];
  readonly allowances: readonly Allowance[];
  readonly decisions: string;
}

export type OldSubmission = { readonly time?: string; readonly late?: boolean } & (
  | Pick<UngradedSubmission, "kind" | "reason">
  | (Omit<GradedSubmission, "stored" | "origin" | "checks"> & {
      readonly work: string;
      readonly checks: Record<string, string | GradedSubmission["checks"][string]>;
    })
);

export interface OldRecord extends Omit<StudentRecord, "assignment" | "submissions"> {
  readonly submissions: readonly OldSubmission[];
}

export interface OldWork extends GradedOnly {
  readonly files: readonly (readonly [path: string, blob: string])[];
  readonly folder: readonly (readonly [path: string, blob: string])[];
  readonly blobs: Readonly<Record<string, string>>;
}

/** Reads an output folder as release 1 wrote it, where no file has a checksum or a copy. */
export class Format1Reader {
  /** The files that were there, and could not be read. */
  readonly damaged = new Set<string>();
  readonly marks: string;
  readonly allowances: string;
  readonly work: string;

  constructor(private readonly paths: OutputPaths) {
    this.marks = join(paths.record, "marks.json");
    this.allowances = join(paths.record, "allowances.json");
    this.work = join(paths.record, "work");
  }

  given(kind: GivenKind): string {
    return join(this.paths.given, `${kind}.csv`);
  }

  /** What today's format has no place for. The last two are there for as long as any of the others is. */
  ownFiles(): readonly string[] {
    const given = GIVEN_KINDS.map((kind) => this.given(kind));
    return [this.work, ...given, this.allowances, this.marks];
  }

  hasOwnFiles(): boolean {
    return isFile(this.marks) || isFile(this.allowances);
  }

  json<T>(path: string): T | undefined {
    const bytes = readIfThere(path);
    if (bytes === undefined) return undefined;
    const { version, ...data } = parsed(bytes);
    if (version === 1) return data as T;
    this.damaged.add(path);
    return undefined;
  }
}
