import { afterAll } from "vitest";
import { java } from "../../../graders/languages/java/java.ts";
import type { EntryPoint, Runner, Task } from "../../../graders/languages/language.ts";
import { findTools } from "../../../graders/languages/tools.ts";
import type { Toolchain } from "../../../graders/model/assignment.ts";
import type { SandboxLevel, Tree } from "../../../graders/model/data.ts";
import { openSandbox } from "../../../graders/sandbox/open.ts";

const MB = 2 ** 20;
export const LIMITS = { time: 5000, memory: 128 * MB, output: MB, processes: 32, disk: 16 * MB, files: 100 };

type Files = Record<string, string | Uint8Array>;
type Options = Partial<Task> & { staff?: Files; setup?: string; stdin?: string; args?: string[] };
type Settings = Partial<Toolchain> & { level?: SandboxLevel; jars?: Tree; junit?: boolean };

export async function openJava({ level, jars = new Map(), junit, ...settings }: Settings = {}) {
  const toolchain: Toolchain = {
    ...{ language: "java", flags: [], libraries: [], packages: [], tools: [], partialCompile: true, sanitize: false },
    buildLimits: { ...LIMITS, time: 60_000, memory: 512 * MB },
    ...settings,
  };
  const { found, missing } = await findTools(java.needs(toolchain, junit ? "suite" : "main"), toolchain);
  if (missing.length > 0) throw new Error(JSON.stringify(missing));
  const sandbox = await openSandbox({ jobs: 2, secret: [], ...(level && { level }) });
  /** The command line of each process that was started. */
  const started: string[] = [];
  const start = sandbox.start.bind(sandbox);
  sandbox.start = (launch) => {
    started.push(launch.command.join(" "));
    return start(launch);
  };
  const runtime = await java.open({ toolchain, libraries: jars, sandbox, tools: found, jobs: 1 });
  const runners: Runner[] = [];

  function submit(files: Files, route: "fast" | "plain" = "fast") {
    const runner = route === "fast" ? runtime.runner() : (runtime.plainRunner?.() as Runner);
    runners.push(runner);
    const task = (entry: EntryPoint, { staff = {}, setup, stdin, args, ...rest }: Options = {}): Task => ({
      entry,
      files: new Map(Object.entries({ ...files, ...staff }).map(([path, text]) => [path, Buffer.from(text)])),
      staffFiles: new Set(Object.keys(staff)),
      sources: Object.keys(files).filter((path) => path.endsWith(".java")),
      definitionsOnly: false,
      limits: LIMITS,
      ...rest,
    });
    const probeTask = (code: string, options: Options = {}) =>
      task({ kind: "probe", code, ...(options.setup && { setup: options.setup }) }, options);
    const mainTask = (options: Options = {}) => task({ kind: "main", args: options.args ?? [] }, options);
    const probe = (code: string, options: Options = {}) => runner.run(probeTask(code, options), options.stdin ?? "");
    const before = started.length;
    return {
      runner,
      /** How often the command-line javac has been started since this was handed in. */
      javacs: () => started.slice(before).filter((line) => line.includes("javac.Main")).length,
      task,
      probeTask,
      probe,
      /** The values of a probe that must run to its end. */
      async values(code: string, options?: Options) {
        const { values, fault, crash } = await probe(code, options);
        if (fault ?? crash) throw new Error(JSON.stringify(fault ?? crash));
        return values.map(({ value }) => value);
      },
      run: (options: Options = {}) => runner.run(mainTask(options), options.stdin ?? ""),
      start: (options?: Options) => runner.start(mainTask(options)),
    };
  }

  async function close() {
    await Promise.all(runners.map((runner) => runner.close()));
    await runtime.close();
    await sandbox.close();
  }
  return { submit, close };
}

/** For a whole test file. */
export async function sharedJava(settings?: Settings) {
  const { submit, close } = await openJava(settings);
  afterAll(close);
  return submit;
}

export function program(body: string, members = "") {
  const head = "import java.util.*; import java.io.*;\npublic class Main {";
  return { "Main.java": `${head} public static void main(String[] args) throws Exception {\n${body}\n} ${members} }` };
}
