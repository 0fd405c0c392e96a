import { rmSync } from "node:fs";
import { basename, sep } from "node:path";
import { type Flushing, isFile, readEnds, readIfThere, writeAtomically } from "../files/disk.ts";
import { hashBytes } from "../files/hash.ts";
import { GraderError } from "../model/errors.ts";
import { decode, encode, HEADER_LENGTH, isWholeRecord, resultIn } from "./format.ts";
import type { OutputPaths } from "./paths.ts";

/**
 * The files of `record/`. Each is kept twice and checked whenever it is read, and a damaged one is read from its copy.
 * Every file is replaced whole or not at all, so reading needs no lock.
 */
export class RecordFiles {
  /** Files that stand in for those on disk: what a dry run wrote, and an earlier format's until they are saved. */
  readonly inMemory = new Map<string, () => Buffer | undefined>();
  /** The paths that were found damaged on being read. */
  readonly damaged = new Set<string>();
  /** The paths that were put right without a word to staff so far. */
  readonly mended = new Set<string>();
  readonly #remembered = new Map<string, { header: string; data: unknown }>();

  constructor(
    readonly paths: OutputPaths,
    /** Nothing on disk changes in a dry run. */
    readonly dry: boolean,
  ) {}

  /** Undefined if neither the file nor its copy is there and whole. */
  bytes(path: string): Buffer | undefined {
    const inMemory = this.inMemory.get(path);
    if (inMemory !== undefined) return inMemory();
    const bytes = this.ifWhole(path, path);
    if (bytes !== undefined || !this.exists(path)) return bytes;
    if (isFile(path)) this.damaged.add(path);
    return this.ifWhole(path, this.paths.copyOf(path));
  }

  json<T>(path: string): T | undefined {
    const bytes = this.bytes(path);
    return bytes && decode<T>(bytes);
  }

  /** For a large file that is read often. It is parsed again only if it has changed. */
  rememberedJson<T>(path: string): T | undefined {
    const last = this.#remembered.get(path);
    if (last && !this.inMemory.has(path) && last.header === readEnds(path, HEADER_LENGTH)?.[0]) return last.data as T;
    const bytes = this.bytes(path);
    if (bytes === undefined) return undefined;
    const header = bytes.toString("latin1", 0, HEADER_LENGTH);
    const data = last?.header === header ? last.data : decode(bytes);
    this.#remembered.set(path, { header, data });
    return data as T;
  }

  /** Whether there is any trace of the file, whole or not. */
  exists(path: string): boolean {
    const inMemory = this.inMemory.get(path);
    return inMemory ? inMemory() !== undefined : isFile(path) || isFile(this.paths.copyOf(path));
  }

  /** The bytes at `place`, if they are a whole version of the file `path`. */
  ifWhole(path: string, place: string): Buffer | undefined {
    const bytes = readIfThere(place);
    return bytes && this.#isWhole(path, bytes) ? bytes : undefined;
  }

  /** The copy goes first, so a change that can be seen is already there twice. */
  write(path: string, bytes: Buffer, options: Flushing = {}): void {
    if (this.dry) return void this.inMemory.set(path, () => bytes);
    const present = readIfThere(path);
    if (present?.equals(bytes)) return;
    if (present && !this.#isWhole(path, present)) this.damaged.add(path);
    writeAtomically(this.paths.copyOf(path), bytes, options);
    writeAtomically(path, bytes, options);
  }

  writeJson(path: string, data: object, options?: Flushing): void {
    this.write(path, encode(data), options);
  }

  /** For a file that can be worked out again, and so has no copy. One that already holds this is left alone. */
  writeDerived(path: string, content: Buffer | string, options?: Flushing): void {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    if (!this.dry && !readIfThere(path)?.equals(bytes)) writeAtomically(path, bytes, options);
  }

  remove(path: string): void {
    if (this.dry) this.inMemory.set(path, () => undefined);
    else {
      if (path.startsWith(this.paths.record + sep)) rmSync(this.paths.copyOf(path), { force: true });
      rmSync(path, { force: true });
    }
  }

  #isWhole(path: string, bytes: Buffer): boolean {
    if (path.startsWith(`${this.paths.record}${sep}replaced${sep}`)) return resultIn(bytes, path) !== undefined;
    return path.endsWith(".json") ? isWholeRecord(bytes, path) : basename(path, ".csv") === hashBytes(bytes);
  }
}

export function lostError(path: string, advice = "Put it back from a backup."): GraderError {
  return new GraderError(`${path} is missing or damaged, and so is its second copy. ${advice}`);
}
