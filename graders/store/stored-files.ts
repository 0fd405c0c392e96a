import type { Work } from "../model/work.ts";
import type { Packaging } from "../submissions/intake.ts";
import type { Listed } from "../submissions/listing.ts";

/** With no `hash`, the file was too large to keep or could not be read. With no `base64`, it is in `record/files/`. */
export interface StoredFile extends Pick<Listed, "path" | "problem"> {
  readonly size: number;
  readonly hash?: string;
  readonly base64?: string;
}

/** Format 1 kept only the files that were graded, already renamed and repaired. This is what intake said of them. */
export type GradedOnly = Pick<Work, "origins" | "misnamed" | "missing" | "notes">;

export interface StoredFiles {
  readonly files: readonly StoredFile[];
  readonly packaging: Packaging;
  readonly gradedOnly?: GradedOnly;
}
