/** Wrong usage, or a bad file from staff. Exit status 2. The message names the cause and the fix. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** The grader could not do its job. Exit status 3. Never a student's fault, so never a score. */
export class GraderError extends Error {
  override readonly name: string = "GraderError";
}

/** The machine let a program down, as by a full disk or a lack of CPU. The check is tried again before it is an error. */
export class MachineError extends GraderError {
  override readonly name: string = "MachineError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
