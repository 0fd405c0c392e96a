import { execa } from "execa";
import { GitError, git, gitCommand } from "./git.ts";

export interface GitObject {
  readonly type: string;
  readonly bytes: Buffer;
}

export interface CommitObject {
  readonly id: string;
  readonly tree: string;
  readonly firstParent?: string;
  /** What the committer's own clock said, in milliseconds. */
  readonly date: number;
}

export interface TreeEntry {
  readonly mode: string;
  readonly name: string;
  readonly id: string;
}

/** An object is larger than its reader has room for. The `Objects` that threw this can read no more. */
export class TooLarge extends Error {}

const LARGEST_DESCRIPTION = 32 * 2 ** 20;

/**
 * Reads a repository's objects as they are stored, through one git process and one at a time. Nothing is checked out,
 * so no filter, attribute or hook of the student's can act.
 */
export class Objects {
  readonly #repository: string;
  #reader: ReturnType<typeof startReader> | undefined;
  #unread: Buffer = Buffer.alloc(0);

  constructor(repository: string) {
    this.#repository = repository;
  }

  async read(id: string, largest = LARGEST_DESCRIPTION): Promise<GitObject | undefined> {
    this.#reader ??= startReader(this.#repository);
    this.#reader.running.stdin.write(`${id}\n`);
    while (!this.#unread.includes("\n")) await this.#fill(this.#unread.length + 1);
    const [, type = "", size] = (await this.#take(this.#unread.indexOf("\n") + 1)).toString().trim().split(" ");
    if (size === undefined) return undefined;
    if (Number(size) > largest) throw new TooLarge();
    return { type, bytes: (await this.#take(Number(size) + 1)).subarray(0, -1) };
  }

  async commit(id: string): Promise<CommitObject | undefined> {
    const object = await this.read(id);
    if (object?.type !== "commit") return undefined;
    const [headers = ""] = object.bytes.toString("latin1").split("\n\n", 1);
    const field = (pattern: RegExp): string | undefined => pattern.exec(headers)?.[1];
    return {
      id,
      tree: field(/^tree ([0-9a-f]+)$/m) ?? "",
      firstParent: field(/^parent ([0-9a-f]+)$/m),
      date: Number(field(/^committer .* (\d{1,11}) [+-]\d+$/m) ?? 0) * 1000,
    };
  }

  /** Each entry is a mode, a space, a name, a zero byte and an id. */
  async tree(id: string): Promise<TreeEntry[]> {
    const object = await this.read(id);
    if (object?.type !== "tree") throw new GitError(`It lacks the folder ${id}.`);
    const { bytes } = object;
    const entries: TreeEntry[] = [];
    for (let start = 0; start < bytes.length; ) {
      const [space, zero] = [bytes.indexOf(" ", start), bytes.indexOf(0, start)];
      if (space < 0 || zero < space) throw new GitError(`Its folder ${id} is damaged.`);
      const [mode, name] = [bytes.toString("latin1", start, space), bytes.toString("utf8", space + 1, zero)];
      start = zero + 1 + id.length / 2;
      entries.push({ mode, name, id: bytes.toString("hex", zero + 1, start) });
    }
    return entries;
  }

  /** Whether a commit is another, or in its history. */
  async isIn(commit: string, other: string): Promise<boolean> {
    if (commit === other) return true;
    return (await git(["rev-list", "-1", commit, `^${other}`], { repository: this.#repository })) === "";
  }

  async close(): Promise<void> {
    const running = this.#reader?.running;
    this.#reader = undefined;
    this.#unread = Buffer.alloc(0);
    running?.stdin.end();
    running?.stdout.destroy();
    await running;
  }

  async #take(length: number): Promise<Buffer> {
    await this.#fill(length);
    const taken = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(length);
    return taken;
  }

  async #fill(length: number): Promise<void> {
    const chunks = [this.#unread];
    for (let held = this.#unread.length; held < length; ) {
      const next = await this.#reader?.chunks.next();
      if (next === undefined || next.done) throw new GitError("Goldstar's copy of it cannot be read.");
      chunks.push(next.value);
      held += next.value.length;
    }
    if (chunks.length > 1) this.#unread = Buffer.concat(chunks);
  }
}

function startReader(repository: string) {
  const [program, args, options] = gitCommand(["cat-file", "--batch"], { repository });
  const running = execa(program, args, { ...options, stderr: "ignore", buffer: false, reject: false });
  return { running, chunks: running.stdout[Symbol.asyncIterator]() as AsyncIterator<Buffer> };
}
