// The entry of the thread that runs grader scripts. A thread can be stopped, whatever loop a script is stuck in.
import { Console } from "node:console";
import { parentPort } from "node:worker_threads";
import type { Json } from "../model/data.ts";
import type { Program, Reply } from "../model/script.ts";
import type { FromThread, ProgramCall, ScriptJob, ToThread } from "./script-messages.ts";
import { loadModules } from "./script-modules.ts";

// stdout carries results, so a script's own logging goes to stderr.
globalThis.console = new Console(process.stderr);

// The grader answers calls in the order in which they were made.
const waiting: ((answer: never) => void)[] = [];

parentPort?.on("message", (message: ToThread) => {
  if ("answer" in message) waiting.shift()?.(message.answer as never);
  else
    perform(message.job).then(
      (returned) => post({ returned }),
      (error) => post({ threw: describe(error, message.job) }),
    );
});

async function perform(job: ScriptJob): Promise<Json> {
  const exported = loadModules(job.code)[job.name];
  if (typeof exported !== "function") throw new Error(`it exports no function "${job.name}"`);
  const returned = await exported(job.role === "play" ? programOf(job.files) : job.played, job.params);
  if (returned === undefined) throw new Error("it returned nothing");
  if (waiting.length > 0) throw new Error("it returned before the program had answered: an `await` is missing");
  return JSON.parse(JSON.stringify(returned, onlyPlainData));
}

/** JSON would turn these into null or {} without a word, and a grade could follow from that. */
function onlyPlainData(key: string, value: unknown): unknown {
  const isLost =
    (typeof value === "number" && !Number.isFinite(value)) || [Map, Set, Promise].some((type) => value instanceof type);
  if (isLost)
    throw new Error(`it returned ${String(value)}${key === "" ? "" : ` as "${key}"`}, which is not plain data`);
  return value;
}

function programOf(files: Program["files"]): Program {
  return {
    files,
    run: (options = {}) => ask({ method: "run", options }),
    probe: (code, options = {}) => ask({ method: "probe", code, options }),
    async start(options = {}) {
      const [conversation, opening] = await ask<[number, Reply]>({ method: "start", options });
      return {
        opening,
        send: (line) => ask({ method: "send", conversation, line: String(line) }),
        finish: () => ask({ method: "finish", conversation }),
      };
    },
  };
}

function ask<Answer>(call: ProgramCall): Promise<Answer> {
  return new Promise((resolve) => {
    post({ call });
    waiting.push(resolve);
  });
}

function post(message: FromThread): void {
  parentPort?.postMessage(message);
}

function describe(error: unknown, { code }: ScriptJob): string {
  if (!(error instanceof Error)) return String(error);
  const frames = (error.stack ?? "").split("\n").map((frame) => frame.match(/([^\s(]+):(\d+):\d+\)?$/) ?? []);
  const [, file, line] = frames.find(([, name = ""]) => Object.hasOwn(code.modules, name)) ?? [];
  return file === undefined ? error.message : `${error.message} (${file}:${line})`;
}
