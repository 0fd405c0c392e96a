import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { bytesToText, textToBytes } from "../../graders/files/text.ts";
import type { Tool } from "../../graders/languages/language.ts";
import type { Limits, Text, Tree } from "../../graders/model/data.ts";
import type { Sandbox } from "../../graders/sandbox/sandbox.ts";
import { BUILD_LIMITS } from "../../graders/spec/settings.ts";
import type { Program } from "./programs.ts";
import type { PlainToolchain, Start } from "./toolchains.ts";

/** What a program did under the plain toolchain. */
export interface Baseline {
  readonly stdin: Text;
  readonly stdout: Text;
  readonly exit: number;
  readonly files: Readonly<Record<string, Text>>;
}

/** Why a program gives nothing to compare with. */
export type Apart = "has no program" | "does not build" | "does not finish" | "prints nothing" | "is not repeatable";

const MB = 2 ** 20;
/** Inside a spec's defaults, so that a program which passes here has headroom there. */
const LIMITS: Limits = { time: 2000, memory: 200 * MB, output: MB / 4, processes: 48, disk: 4 * MB, files: 200 };
const REPEATS = 7;

/** The ordinary compiler and launcher. Of Goldstar they use only the sandbox, since the programs are strangers'. */
export class Plain {
  private readonly toolchain: PlainToolchain;
  private readonly tools: ReadonlyMap<string, Tool>;
  private readonly sandbox: Sandbox;

  constructor(toolchain: PlainToolchain, tools: ReadonlyMap<string, Tool>, sandbox: Sandbox) {
    this.toolchain = toolchain;
    this.tools = tools;
    this.sandbox = sandbox;
  }

  /** On the first input with which the program ends well, or else the one with which it prints most. */
  async baseline({ files, start, inputs }: Program): Promise<Baseline | Apart> {
    if (start === undefined) return "has no program";
    const built = await this.build(files, start);
    if (built === undefined) return "does not build";
    const ended: Baseline[] = [];
    for (const stdin of inputs) {
      const ran = await this.run(built, start, stdin);
      if (ran?.exit === 0 && ran.stdout.trim() !== "") return ran;
      if (ran !== undefined) ended.push(ran);
    }
    const [best] = ended.sort((a, b) => b.stdout.length - a.stdout.length);
    if (best === undefined) return "does not finish";
    return best.stdout.trim() === "" ? "prints nothing" : best;
  }

  /** The pauses let a seed that is taken from the clock change. */
  async repeats({ files, start }: Program, baseline: Baseline): Promise<boolean> {
    const built = start && (await this.build(files, start));
    if (start === undefined || built === undefined) return false;
    for (let round = 0; round < REPEATS; round++) {
      const option = round === 0 ? this.toolchain.harmlessOption : undefined;
      if (!isDeepStrictEqual(await this.run(built, start, baseline.stdin, option), baseline)) return false;
      if (round < 3) await sleep(1000);
    }
    return true;
  }

  private async build(files: Tree, start: Start): Promise<Tree | undefined> {
    const command = this.toolchain.build?.(start);
    if (command === undefined) return files;
    const { exit, written } = await this.execute(command, files, "", BUILD_LIMITS);
    return exit === 0 ? new Map([...files, ...written]) : undefined;
  }

  private async run(files: Tree, start: Start, stdin: Text, option?: string): Promise<Baseline | undefined> {
    const command = this.toolchain.run(start).toSpliced(1, 0, ...(option ? [option] : []));
    const { exit, stdout, written } = await this.execute(command, files, stdin, LIMITS);
    if (exit === null) return undefined;
    const own = [...written].filter(([name]) => !this.toolchain.products?.test(name));
    return { stdin, stdout, exit, files: Object.fromEntries(own.map(([name, bytes]) => [name, bytesToText(bytes)])) };
  }

  private async execute([name = "", ...args]: readonly string[], files: Tree, stdin: Text, limits: Limits) {
    const tools = [...this.tools.values()];
    const box = await this.sandbox.start({
      command: [this.tools.get(name)?.path ?? name, ...args],
      files,
      readable: tools.flatMap((tool) => tool.readable),
      path: tools.flatMap((tool) => tool.binFolders),
      env: Object.assign({}, ...tools.map((tool) => tool.env)),
      input: textToBytes(stdin),
      limits,
    });
    try {
      await box.wait("end");
      const { exit, exceeded } = await box.stop();
      return { exit: exceeded ? null : exit, stdout: bytesToText(box.take().stdout), written: box.written() };
    } finally {
      await box.dispose();
    }
  }
}
