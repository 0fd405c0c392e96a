import { bytesToText, textToBytes } from "../files/text.ts";
import type { Input, Limits, Tree } from "../model/data.ts";
import { type Fault, NOTHING_OBSERVED, type Observation, type Shown } from "../model/observation.ts";
import type { Reply } from "../model/script.ts";
import type { Confined, Launch, Sandbox } from "../sandbox/sandbox.ts";
import { faultOf, limitFault } from "./ending.ts";
import type { PipedProgram, PipeOptions, Runner, RunningProgram, Task, Tool } from "./language.ts";
import { parseShown } from "./shown.ts";

/** One process to start. It may append a line of JSON to ../side/values for each `Shown`. */
export interface Plan {
  readonly launch: Omit<Launch, "input">;
  /** The limits that messages name, where the launch's own leave room for a runtime on top of them. */
  readonly statedLimits?: Limits;
  /** What it writes is no output, and may be megabytes of machine code, so the observation has only the names. */
  readonly builds?: boolean;
  /** Adds what only the language knows, such as an uncaught error. `side` reads a file in ../side. */
  readonly explain?: (observation: Observation, side: (name: string) => Buffer) => Observation;
}

/** `talking` is true for a session. A task that cannot start has an observation in place of a plan. */
export type Planner = (task: Task, talking: boolean) => Promise<Plan | Observation>;

export type Starter = Pick<Sandbox, "start">;

/** The runner of a language that gives each task a process of its own. */
export function processRunner(sandbox: Starter, planner: Planner): Runner {
  return {
    async run(task, stdin) {
      const plan = await planner(task, false);
      return "launch" in plan ? (await runProcess(sandbox, plan, stdin)).observation : plan;
    },
    async start(task) {
      const plan = await planner(task, true);
      return "launch" in plan ? startProcess(sandbox, plan, task.patient) : endedSession(plan);
    },
    async connect(task, options) {
      const plan = await planner(task, false);
      return "launch" in plan ? connectProcess(sandbox, plan, options) : plan;
    },
    async close() {},
  };
}

export interface Ran {
  readonly observation: Observation;
  readonly written: Tree;
}

export async function runProcess(sandbox: Starter, plan: Plan, stdin: Input): Promise<Ran> {
  return runToEnd(await sandbox.start({ ...plan.launch, input: textToBytes(stdin) }), plan);
}

export async function runToEnd(box: Confined, plan: Plan): Promise<Ran> {
  try {
    await box.wait("end");
    return await new Recording(box, plan).finish();
  } finally {
    await box.dispose();
  }
}

export async function startProcess(sandbox: Starter, plan: Plan, patient = false): Promise<RunningProgram> {
  const box = await sandbox.start({ ...plan.launch, input: "pipe" });
  const recording = new Recording(box, plan);
  let finished: Promise<Observation> | undefined;
  return {
    async reply() {
      if (finished !== undefined) return ENDED;
      const waiting = (await box.wait("input", patient)) === "input";
      return { ...recording.take(), waiting };
    },
    send(line) {
      if (finished === undefined) box.write(textToBytes(`${line}\n`));
    },
    finish() {
      finished ??= recording
        .finish()
        .then(({ observation }) => observation)
        .finally(() => box.dispose());
      return finished;
    },
  };
}

/** Milliseconds. Each exchange waits for the other side and for the grader, and thousands of those waits add up. */
const REFUND = { each: 100, most: 60_000 };

async function connectProcess(
  sandbox: Starter,
  plan: Plan,
  { data = new Map(), stdin }: PipeOptions,
): Promise<PipedProgram> {
  const files = new Map([...plan.launch.files, ...data]);
  const box = await sandbox.start({ ...plan.launch, files, input: stdin === undefined ? "pipe" : textToBytes(stdin) });
  const recording = new Recording(box, plan);
  let finished: Promise<Observation> | undefined;
  let [writtenAt, refunded] = [performance.now(), 0];
  return {
    async read() {
      const reached = await box.wait("output");
      const text = finished === undefined ? recording.take().text : "";
      return text === "" && (reached === "end" || finished !== undefined) ? undefined : text;
    },
    write(text) {
      const now = performance.now();
      const refund = Math.min(now - writtenAt, REFUND.each, REFUND.most - refunded);
      [writtenAt, refunded] = [now, refunded + refund];
      box.refund(refund);
      box.write(textToBytes(text));
    },
    endInput: () => box.endInput(),
    waitsForInput: async () => (await box.wait("input", true)) === "input",
    finish() {
      finished ??= recording
        .finish()
        .then(({ observation }) => observation)
        .finally(() => box.dispose());
      return finished;
    },
  };
}

export function endedSession(observation: Observation): RunningProgram {
  return { reply: async () => ENDED, send() {}, finish: async () => observation };
}

export function faulted(fault: Fault): Observation {
  return { ...NOTHING_OBSERVED, fault };
}

/** The part of a launch that lets it use these tools. */
export function reachOf(tools: Iterable<Tool>): Required<Pick<Launch, "readable" | "path" | "env">> {
  const all = [...tools];
  return {
    readable: [...new Set(all.flatMap((tool) => tool.readable))],
    path: [...new Set(all.flatMap((tool) => tool.binFolders))],
    env: Object.assign({}, ...all.map((tool) => tool.env)),
  };
}

const ENDED: Reply = { text: "", values: [], waiting: false };

/** All that one process has printed and shown so far. */
class Recording {
  private readonly box: Confined;
  private readonly plan: Plan;
  private readonly stdout: Buffer[] = [];
  private readonly stderr: Buffer[] = [];
  private values: readonly Shown[] = [];
  private valueBytes = 0;
  private unfinishedValueBytes = 0;

  constructor(box: Confined, plan: Plan) {
    this.box = box;
    this.plan = plan;
  }

  take(): Omit<Reply, "waiting"> {
    const { stdout, stderr } = this.box.take();
    this.stdout.push(stdout);
    this.stderr.push(stderr);
    const side = this.box.readSide("values", this.valueBytes);
    const wholeLines = side.lastIndexOf("\n") + 1;
    const values = parseShown(side.subarray(0, wholeLines));
    this.valueBytes += wholeLines;
    this.unfinishedValueBytes = side.length - wholeLines;
    this.values = this.values.concat(values);
    return { text: bytesToText(stdout), values };
  }

  async finish(): Promise<Ran> {
    const { limits } = this.plan.launch;
    const ending = await this.box.stop();
    // A read of the values stops at the output limit, so only a second one shows that there was more.
    this.take();
    if (this.valueBytes > 0) this.take();
    const stdout = Buffer.concat(this.stdout);
    const stderr = Buffer.concat(this.stderr);
    const shown = this.valueBytes + this.unfinishedValueBytes;
    const flooded = shown + stdout.length + stderr.length > limits.output || this.unfinishedValueBytes >= limits.output;
    const stated = this.plan.statedLimits ?? limits;
    const fault = flooded ? limitFault("output", stated) : faultOf(ending, stated);
    const written = this.box.written();
    const observation: Observation = {
      stdout: bytesToText(stdout),
      stderr: bytesToText(stderr),
      exit: ending.exit,
      files: Object.fromEntries(
        [...written].map(([path, bytes]) => [path, this.plan.builds ? "" : bytesToText(bytes)]),
      ),
      values: this.values,
      time: this.box.cpuTime(),
      ...(fault && { fault }),
      ...(this.box.guessed() && { guessed: true }),
    };
    return { observation: this.plan.explain?.(observation, (name) => this.box.readSide(name)) ?? observation, written };
  }
}
