import { closeSync, readFileSync, readlinkSync } from "node:fs";
import { constants } from "node:os";
import type { Duplex } from "node:stream";
import { assetPath } from "../files/installation.ts";
import { shellWord } from "../files/shell.ts";
import type { Limits, Tree } from "../model/data.ts";
import { MachineError } from "../model/errors.ts";
import { INPUT_FILE } from "./box.ts";
import { type ChildProcess, spawn } from "./children.ts";
import { environmentOf, SYSTEM_PATH } from "./environment.ts";
import type { PipePool } from "./pipes.ts";
import { unlessGone } from "./platform.ts";
import type { Ending, Launch } from "./sandbox.ts";
import { type Streams, streamsOf } from "./streams.ts";

export interface Supervision {
  /** The box, as the program sees it. */
  readonly box: string;
  /** The user to become, for a grader that is root. */
  readonly uid?: number;
  /** The kernel counts this box's processes apart from all others, so it can cap them. */
  readonly capProcesses: boolean;
  /** The command that the supervisor runs under, and how many pipes it needs from descriptor 4 on. */
  readonly wrapper?: { readonly command: readonly string[]; readonly pipes: number };
}

export interface Supervisor {
  readonly child: ChildProcess;
  readonly streams: Streams;
  /** Rejects if it could not start. */
  readonly ready: Promise<void>;
  /** Undefined if the supervisor died first. */
  readonly status: Promise<Ending | undefined>;
  readonly gone: Promise<void>;
  /** For a launch that `forks`. */
  readonly forkChannel?: Duplex;
  /** Of the input pipe. */
  inputInode(pid: number): number | undefined;
  mayHaveMetCap(): boolean;
  /** Starts the program. */
  go(): void;
  close(): void;
}

const FORK_CHANNEL = 6;

let script: string | undefined;

/** Starts supervise.sh, which waits for `go`. */
export async function supervise(launch: Launch, how: Supervision, pool: PipePool): Promise<Supervisor> {
  script ??= readFileSync(assetPath("sandbox/supervise.sh"), "utf8").replace(/^#.*\n|\r/gm, "");
  const piped = launch.input === "pipe";
  const shell = ["/bin/sh", "-c", script, "sh", `${how.box}/work`, piped ? "" : `../${INPUT_FILE}`];
  const [file = "", ...args] = [...(how.wrapper?.command ?? []), ...shell, setUpScript(launch, how), ...launch.command];
  const pipes = await pool.take(piped);
  const standard = pipes?.childEnds ?? ([piped ? "pipe" : "ignore", "pipe", "pipe"] as const);
  const extra = Array<"pipe" | "ignore">(1 + (how.wrapper?.pipes ?? 0)).fill("pipe");
  if (launch.forks) extra.push(...Array<"ignore">(FORK_CHANNEL - 3 - extra.length).fill("ignore"), "pipe");
  let child: ChildProcess;
  try {
    // Detached, so that Ctrl-C reaches the grader alone and is never taken for the program's own death.
    child = spawn(file, args, {
      cwd: "/",
      env: { PATH: SYSTEM_PATH.join(":") },
      stdio: [...standard, ...extra],
      detached: true,
    });
  } catch (error) {
    pipes?.close();
    throw error;
  } finally {
    for (const end of standard) if (typeof end === "number") closeSync(end);
  }
  const streams = pipes ?? streamsOf(child);
  let complaint = "";
  streams.listen((_channel, bytes) => {
    complaint += bytes.toString();
  });
  const gone = new Promise<void>((resolve) => {
    child.once("exit", () => resolve());
    child.once("error", (error) => {
      complaint += error.message;
      resolve();
    });
  });
  const channels = (child.stdio?.slice(3) ?? []).filter(Boolean) as Duplex[];
  for (const channel of channels) channel.on("error", () => {});
  const control = channels[0];
  const heard = listen(control);
  const failure = async (): Promise<never> => {
    await streams.drain();
    throw new MachineError(`The sandbox could not start: ${complaint.trim() || "it ended without a word"}`);
  };
  return {
    child,
    streams,
    gone,
    forkChannel: launch.forks ? channels.at(-1) : undefined,
    ready: Promise.race([heard.ready.then(() => true), gone]).then((ready) => (ready ? undefined : failure())),
    status: Promise.race([heard.status, gone.then(() => undefined)]),
    inputInode: (pid) =>
      pipes?.inputInode ?? unlessGone(() => Number(/\d+/.exec(readlinkSync(`/proc/${pid}/fd/0`))?.[0])),
    // Process ids come round again, which makes the count negative.
    mayHaveMetCap: () => how.capProcesses && (heard.forks > launch.limits.processes || heard.forks < 0),
    go: () => control?.write("\n"),
    close() {
      for (const channel of channels) channel.destroy();
      streams.close();
    },
  };
}

/** `forks` is known once `status` is. */
function listen(control: Duplex | undefined): { ready: Promise<unknown>; status: Promise<Ending>; forks: number } {
  let text = "";
  const heard = {
    forks: 0,
    ready: new Promise((resolve) => control?.once("data", resolve)),
    status: new Promise<Ending>((resolve) => {
      control?.on("data", (bytes: Buffer) => {
        text = (text + bytes.toString()).slice(-4096);
        const match = /^(?:ready\n)?(.*)status (\d+) (-?\d+)\n$/s.exec(text);
        if (match === null) return;
        heard.forks = Number(match[3]);
        resolve(endingOf(Number(match[2]), match[1] !== ""));
      });
    }),
  };
  return heard;
}

function endingOf(status: number, announced: boolean): Ending {
  const signal = announced ? signalName(status - 128) : undefined;
  return signal === undefined ? { exit: status } : { exit: null, signal };
}

export function signalName(number: number): string | undefined {
  return Object.entries(constants.signals).find(([, known]) => known === number)?.[0];
}

/** The script that takes on the limits, the user and the environment, and then becomes the program. */
function setUpScript(launch: Launch, how: Supervision): string {
  const variables = Object.entries(environmentOf(launch, how.box)).map(([name, value]) =>
    shellWord(`${name}=${value}`),
  );
  const become = `umask 077; export ${variables.join(" ")}; { ${resourceLimits(launch, how).join("; ")}; } 2>&-; exec "$@"`;
  if (how.uid === undefined) return become;
  // The program's environment, which may name libraries to load, is set only once root is given up.
  const drop = `setpriv --reuid=${how.uid} --regid=${how.uid} --clear-groups --no-new-privs`;
  return `exec ${drop} /bin/sh -c ${shellWord(become)} sh "$@"`;
}

/**
 * Each sits above its limit, so that a measurement can show that the limit was passed. Memory has none, since the
 * kernel's limits count what is only reserved.
 */
function resourceLimits({ limits, longLived, files }: Launch, how: Supervision): string[] {
  const processes = limits.processes + 4;
  const { blocks, seconds } = lifetimeCaps(files, limits);
  return [
    // The same on every machine, whatever the grader's own are.
    "ulimit -c 0; ulimit -S -s 8192; ulimit -n 1024",
    // If the machine runs out of memory between two measurements, the kernel ends a program and not the grader.
    "echo 1000 >/proc/self/oom_score_adj",
    ...(longLived ? [] : [`ulimit -f ${blocks}`, `ulimit -t ${seconds}`]),
    ...(how.capProcesses ? [`ulimit -u ${processes} || ulimit -p ${processes}`] : []),
  ];
}

/** The kernel's caps on the size of a file, in blocks of 512 bytes, and on CPU time. */
export function lifetimeCaps(files: Tree, limits: Limits): { blocks: number; seconds: number } {
  const largest = [...files.values()].reduce((most, bytes) => Math.max(most, bytes.length), 0);
  return {
    blocks: Math.ceil((largest + Math.max(limits.disk, limits.output)) / 512) + 8,
    // The kernel counts CPU time by sampling, which on a loaded machine runs well ahead of the time really used.
    seconds: 4 * Math.ceil(limits.time / 1000) + 2,
  };
}
