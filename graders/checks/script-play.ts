import { posix } from "node:path";
import { decodeSaved } from "../files/encoding.ts";
import { textToBytes } from "../files/text.ts";
import { mayHaveBeenKilled, wasKilled } from "../languages/ending.ts";
import type { EntryPoint, Task } from "../languages/language.ts";
import type { ActionOf, ScriptCode } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import { type Cause, type Fault, NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import type { Conversation, ScriptRun } from "../model/script.ts";
import { converse } from "./conversation.ts";
import type { Stage } from "./kind.ts";
import type { ProgramCall } from "./script-messages.ts";
import { runScript } from "./script-threads.ts";

const UNPLAYABLE: readonly Cause[] = ["missing", "does-not-compile", "build-failed"];

/** Bounds on a script that loops for ever while it calls the program. */
const MAX_LAUNCHES = 1000;
const MAX_IDLE_CALLS = 10_000;

/** The observation's one value is what `play` returned. Its parts hold the faults, and the first crash, that the runs met. */
export async function play(action: ActionOf<"script">, code: ScriptCode, stage: Stage): Promise<Observation> {
  const player = new Player(stage);
  const texts = [...stage.task({ kind: "main", args: [] }).files].map(([name, bytes]) => [
    name,
    decodeSaved(bytes)?.text,
  ]);
  const files = Object.fromEntries(texts.filter(([, text]) => text !== undefined));
  try {
    const value = await runScript({ role: "play", code, name: action.play, params: action.params, files }, (call) =>
      player.serve(call),
    );
    await player.finishOpen();
    const parts: Observation[] = player.faults.map((fault) => ({ ...NOTHING_OBSERVED, fault }));
    const { crash, stderr } = player;
    if (crash !== undefined || stderr !== "") parts.push({ ...NOTHING_OBSERVED, crash, stderr });
    if (player.perhapsKilled !== undefined) parts.push(player.perhapsKilled);
    return {
      ...NOTHING_OBSERVED,
      ...player.flags,
      values: [{ value }],
      parts,
      files: player.files,
      time: player.longest,
    };
  } catch (error) {
    await player.finishOpen().catch(() => undefined);
    const fault = player.faults.find(({ cause }) => UNPLAYABLE.includes(cause));
    if (fault === undefined) throw error;
    return { ...NOTHING_OBSERVED, ...player.flags, fault };
  }
}

/** Serves one `play`. A submission runs one program at a time, so a new run finishes an open conversation. */
class Player {
  readonly faults: Fault[] = [];
  /** What the last run wrote, for the files that a check keeps. */
  files: Observation["files"] = {};
  crash: Observation["crash"];
  /** Set if any run had them, since they decide whether the check is observed again. */
  readonly flags: { guessed?: true; altered?: true } = {};
  /** How the first run ended that has no fault, and yet may have been killed. */
  perhapsKilled: Observation | undefined;
  /** Of the run that crashed, or else of the last that wrote any. */
  stderr = "";
  longest = 0;
  readonly #stage: Stage;
  readonly #conversations: Conversation[] = [];
  #open: Conversation | undefined;
  #isTentative = false;
  #launches = 0;
  #idleCalls = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  async serve(call: ProgramCall): Promise<unknown> {
    if (call.method === "send" || call.method === "finish") return this.#continue(call);
    if (++this.#launches > MAX_LAUNCHES)
      throw new GraderError(`The grader script started the program over ${MAX_LAUNCHES} times.`);
    await this.finishOpen();
    this.#isTentative = call.options.tentative === true;
    const { runner } = this.#stage;
    const entry: EntryPoint =
      call.method === "probe"
        ? { kind: "probe", code: call.code }
        : { kind: "main", args: (call.options.args ?? []).map(String) };
    const task = this.#taskOf(entry, call.options);
    if (call.method !== "start")
      return this.#note(await runner.run(task, call.method === "run" ? (call.options.stdin ?? "") : ""));
    const conversation = await converse(runner, task);
    this.#open = conversation;
    if (!conversation.opening.waiting) await this.finishOpen();
    return [this.#conversations.push(conversation) - 1, conversation.opening];
  }

  async finishOpen(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    if (open !== undefined) this.#note(await open.finish());
  }

  async #continue(call: Extract<ProgramCall, { conversation: number }>): Promise<unknown> {
    const conversation = this.#conversations[call.conversation] as Conversation;
    const isOpen = conversation === this.#open;
    if (!isOpen && ++this.#idleCalls > MAX_IDLE_CALLS)
      throw new GraderError("The grader script keeps talking to a program that has ended.");
    if (call.method === "finish") {
      if (isOpen) await this.finishOpen();
      return forScript(await conversation.finish());
    }
    if (!isOpen && (await conversation.finish()).waiting) {
      throw new GraderError("The grader script typed into a conversation that was over. Only one is open at a time.");
    }
    const reply = await conversation.send(call.line);
    if (isOpen && !reply.waiting) await this.finishOpen();
    return reply;
  }

  #taskOf(entry: EntryPoint, { files = {}, preload, seed }: ScriptRun): Task {
    const task = this.#stage.task(entry);
    const laid = Object.entries(files).map(([name, text]): [string, Uint8Array] => {
      const path = posix.normalize(name);
      if (/^(\/|\.\.(\/|$))/.test(path))
        throw new GraderError(`The grader script put "${name}" outside the work folder.`);
      return [path, textToBytes(text)];
    });
    return {
      ...task,
      files: laid.length === 0 ? task.files : new Map([...task.files, ...laid]),
      staffFiles: new Set([...task.staffFiles, ...laid.map(([name]) => name)]),
      preload: preload ?? task.preload,
      seed: seed ?? task.seed,
    };
  }

  #note(observation: Observation): Observation {
    const { fault, time = 0, files, exit, stderr, guessed, altered } = observation;
    if (guessed) this.flags.guessed = true;
    if (altered) this.flags.altered = true;
    if (fault === undefined && (wasKilled(observation) || mayHaveBeenKilled(observation)))
      this.perhapsKilled ??= { ...NOTHING_OBSERVED, exit, stderr };
    this.longest = Math.max(this.longest, time);
    this.files = files;
    if (!this.#isTentative && this.crash === undefined) {
      this.crash = observation.crash;
      this.stderr = stderr || this.stderr;
    }
    const isUnplayable = fault !== undefined && UNPLAYABLE.includes(fault.cause);
    if (fault !== undefined && !(isUnplayable && this.#isTentative)) this.faults.push(fault);
    if (isUnplayable && !this.#isTentative) throw new Error(fault.reason);
    return forScript(observation);
  }
}

/** Without its time and the notes on how it was made, what a script stores of a run is the same on every run. */
function forScript({ time: _time, guessed: _guessed, altered: _altered, ...seen }: Observation): Observation {
  return seen;
}
