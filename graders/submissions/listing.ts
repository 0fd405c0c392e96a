/** One file of a submission. It is read only if it is needed. */
export interface Listed {
  /** Relative, with `/` between folders. */
  readonly path: string;
  /** Why the submission that holds this file cannot be graded. */
  readonly problem?: string;
  /** For a link in an archive, the path of the file that it stands for. */
  readonly linksTo?: string;
  size(): number;
  read(): Uint8Array;
}

export type Listing = readonly Listed[];

/** Stops the intake of one submission. The message is the reason, for the student and for staff. */
export class Held extends Error {
  override readonly name: string = "Held";

  constructor(
    message: string,
    /** Two files that could be the same one, where that is the reason. */
    readonly between?: readonly [string, string],
  ) {
    super(message);
  }
}

export function inMemory(path: string, bytes: Uint8Array): Listed {
  return { path, size: () => bytes.length, read: () => bytes };
}

export function refused(path: string, problem: string): Listed {
  const refuse = (): never => {
    throw new Held(problem);
  };
  return { path, problem, size: () => 0, read: refuse };
}

/** For showing a file, where one that is refused, damaged or too large to have been kept is no error. */
export function bytesIfKept(file: Listed, most = Number.POSITIVE_INFINITY): Uint8Array | undefined {
  try {
    return file.size() <= most ? file.read() : undefined;
  } catch {
    return undefined;
  }
}

export function linkOut(path: string): Listed {
  return refused(path, `${path} is a link that leads out of the submission. Replace it with the file, or remove it.`);
}

export function moved(file: Listed, path: string): Listed {
  return { ...file, path };
}

/** A file under the name that an archive or a disk gave it, which may be anything. */
export function named(name: string, file: Omit<Listed, "path">): Listed {
  const parts = partsOf(name);
  const path = parts.join("/");
  if (parts.includes("..") || /^(?:[\\/]|[a-z]:[\\/])/i.test(name)) {
    return refused(path, `The name ${name} leads out of the submission. Pack the files again from their own folder.`);
  }
  if (path === "" || path.length > 900 || parts.some((part) => part.includes("\0") || Buffer.byteLength(part) > 255)) {
    return refused(path, `No file can have the name ${JSON.stringify(name.slice(0, 60))}. Rename it.`);
  }
  return { ...file, path };
}

export function partsOf(name: string): string[] {
  return name
    .normalize("NFC")
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".");
}
