import { devNull } from "node:os";
import { execa, type Options } from "execa";
import { GraderError } from "../model/errors.ts";
import { cut } from "../reports/text/visible.ts";
import { onPath } from "../toolchains/search.ts";
import type { Address } from "./address.ts";

/** Git failed on one repository. The message is git's own, with no secret in it. */
export class GitError extends Error {
  override readonly name: string = "GitError";
}

export interface GitOptions {
  /** A repository of Goldstar's own to work in. */
  readonly repository?: string;
  /** The student's repository, where the command talks to it. */
  readonly remote?: Address;
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Asked now and then. Once it gives a reason, git is stopped. */
  readonly whyStop?: () => string | undefined;
}

const LONGEST = 600_000;
const WATCH_EVERY = 500;

/** Nothing that a repository holds may run, and nothing that was fetched is ever cleared away. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=",
  "gc.auto=0",
  "maintenance.auto=false",
  "fetch.recurseSubmodules=no",
  "push.recurseSubmodules=no",
].flatMap((setting) => ["-c", setting]);

/** These would point git at the repository that Goldstar was started in, as from a hook. */
const OF_ANOTHER_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE)$/;

let found: { readonly program: string; readonly env: NodeJS.ProcessEnv } | undefined;

/** The user's own git, with their own settings and credentials. */
export function usersGit(): NonNullable<typeof found> {
  const [program] = found ? [found.program] : onPath("git");
  if (program === undefined) throw new GraderError("git is not installed. Install it from https://git-scm.com.");
  found ??= {
    program,
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name))),
      GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
      GIT_NO_LAZY_FETCH: "1",
      GIT_NO_REPLACE_OBJECTS: "1",
      GIT_TERMINAL_PROMPT: "0",
    },
  };
  return found;
}

/** The program, its arguments and its options, for one git command. */
export function gitCommand(args: readonly string[], { repository, remote, env }: GitOptions) {
  const git = usersGit();
  const where = repository === undefined ? [] : [`--git-dir=${repository}`];
  const options = { env: { ...git.env, ...credentialsOf(remote), ...env }, extendEnv: false } satisfies Options;
  return [git.program, [...SETTINGS, ...where, ...args], options] as const;
}

/** What git prints. It throws a `GitError` if git fails. */
export async function git(args: readonly string[], options: GitOptions = {}): Promise<string> {
  const { remote, input, whyStop } = options;
  const [program, all, common] = gitCommand(args, options);
  // With no terminal of its own, ssh cannot stop to ask a question that nobody would see.
  const detached = remote?.host !== undefined && process.platform !== "win32";
  const feeding = input === undefined ? ({ stdin: "ignore" } as const) : { input };
  const running = execa(program, all, { ...common, ...feeding, detached, reject: false });
  const started = Date.now();
  let stopped: string | undefined;
  const watching = setInterval(() => {
    stopped ??= Date.now() - started > LONGEST ? "It did not answer within ten minutes." : whyStop?.();
    if (stopped === undefined) return;
    running.kill();
    // A helper that git started may hold these open.
    for (const stream of [running.stdout, running.stderr]) stream.destroy();
  }, WATCH_EVERY);
  const { failed, stdout, stderr, shortMessage } = await running.finally(() => clearInterval(watching));
  if (!failed && stopped === undefined) return stdout;
  throw new GitError(stopped ?? complaintIn(stderr || shortMessage || "", remote));
}

/** A password in an address reaches git through its environment, so it is in no file and no list of processes. */
function credentialsOf(remote: Address | undefined): Record<string, string> {
  if (remote?.withPassword === undefined) return {};
  const count = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: `url.${remote.withPassword}.insteadOf`,
    [`GIT_CONFIG_VALUE_${count}`]: remote.url,
  };
}

function complaintIn(stderr: string, remote: Address | undefined): string {
  const secrets = /\/\/([^/]*)@/.exec(remote?.withPassword ?? "")?.[1]?.split(":") ?? [];
  const lines = stderr
    .replace(/(?<=https?:\/\/)[^/\s]*@/g, "")
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^(fatal|error|remote): */i, "").trim())
    .filter(
      (line) => line !== "" && !/^(hint|warning):|^(To|Please make sure|and the repository exists)\b/i.test(line),
    );
  const text = secrets
    .slice(-1)
    .reduce((all, secret) => (secret ? all.replaceAll(secret, "***") : all), lines.slice(0, 2).join("; "));
  return `${cut(text, 300).replace(/\.$/, "")}.`;
}
