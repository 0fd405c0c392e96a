import { Worker } from "node:worker_threads";
import { assetPath } from "../files/installation.ts";
import type { Json } from "../model/data.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import type { FromThread, ProgramCall, ScriptJob, ToThread } from "./script-messages.ts";

/** How long a script may take between one step and the next. Time spent waiting for the program is not counted. */
const PATIENCE = 10_000;

const idle: Worker[] = [];

/** Runs `play` or `judge` in a thread. What `serve` throws ends the script, and is thrown on. */
export async function runScript(job: ScriptJob, serve?: (call: ProgramCall) => Promise<unknown>): Promise<Json> {
  const thread =
    idle.pop() ?? new Worker(assetPath("script-thread.mjs"), { resourceLimits: { maxOldGenerationSizeMb: 512 } });
  let calls: Promise<void> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  const outcome = new Promise<Json>((resolve, reject) => {
    const fail = (why: string): void =>
      reject(new GraderError(`The grader script ${job.code.entry} failed in ${job.name}: ${why}.`));
    const tell = (message: ToThread): void => {
      clearTimeout(timer);
      timer = setTimeout(() => fail(`it did nothing for ${PATIENCE / 1000} seconds`), PATIENCE);
      thread.postMessage(message);
    };
    const answer = async (call: ProgramCall): Promise<void> => {
      clearTimeout(timer);
      if (!isOver) tell({ answer: await serve?.(call) });
    };
    thread.on("message", (message: FromThread) => {
      if ("returned" in message) resolve(message.returned);
      else if ("threw" in message) fail(message.threw);
      else calls = calls.then(() => answer(message.call)).catch(reject);
    });
    thread.on("error", (error) => fail(messageOf(error)));
    thread.on("exit", () => fail("it called process.exit"));
    thread.ref();
    tell({ job });
  });
  let isSound = false;
  try {
    const returned = await outcome;
    isSound = true;
    return returned;
  } finally {
    isOver = true;
    await calls;
    clearTimeout(timer);
    release(thread, isSound);
  }
}

function release(thread: Worker, isSound: boolean): void {
  for (const event of ["message", "error", "exit"]) thread.removeAllListeners(event);
  // A timer that a script left behind may still throw, and end its thread.
  thread.on("error", () => idle.includes(thread) && idle.splice(idle.indexOf(thread), 1));
  thread.unref();
  if (isSound) idle.push(thread);
  else void thread.terminate();
}
