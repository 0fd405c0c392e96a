import type { Limits, Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import { type Fault, NOTHING_OBSERVED } from "../../model/observation.ts";
import type { Confined } from "../../sandbox/sandbox.ts";
import { buildFault, shorten } from "../building.ts";
import { faultOf } from "../ending.ts";
import type { SyntaxErrorAt } from "../javascript/explain.ts";
import { nodeOf } from "../javascript/runtime.ts";
import type { RuntimeContext } from "../language.ts";
import { reachOf } from "../process.ts";
import { helperFiles } from "../support.ts";
import { type CompilerRequest, isUnanswered, WarmCompilers } from "../warm-compilers.ts";

export const SOURCE = /\.[cm]?ts$/;

export interface Compiled {
  /** JavaScript with its source map inside, by the name of its source. */
  readonly emitted: Readonly<Record<string, string>>;
  readonly errors: readonly (SyntaxErrorAt & { readonly isSyntax: boolean })[];
}

export type Orders =
  | { readonly job: "emit" }
  | { readonly job: "check"; readonly roots: readonly string[]; readonly staff: readonly string[] };

const HELPERS = ["typescript.cjs", "declarations.json", "project.cjs", "emit.cjs", "check.cjs", "serve.cjs"];
const LARGEST_ANSWER = 64 * 2 ** 20;

/** It runs in the sandbox, since a source can make it take any amount of time or memory. */
export class Compiler {
  private readonly context: RuntimeContext;
  private readonly limits: Limits;
  private readonly compilers: WarmCompilers;

  constructor(context: RuntimeContext) {
    this.context = context;
    this.limits = { ...context.toolchain.buildLimits, output: LARGEST_ANSWER };
    this.compilers = new WarmCompilers(() => this.start(), context.jobs);
  }

  /** `afresh` is in a new process, as the plain route asks. */
  async run(orders: Orders, files: Tree, afresh: boolean): Promise<Compiled | Fault> {
    const request: CompilerRequest<Compiled> = {
      send: (box) => {
        box.refill(files);
        box.allow(this.limits);
        box.write(Buffer.from(`${JSON.stringify({ ...orders, files: [...files.keys()] })}\n`));
      },
      read: (answer) => JSON.parse(answer.toString()) as Compiled,
    };
    const outcome = await (afresh ? this.compilers.askAfresh(request) : this.compilers.ask(request));
    if (!isUnanswered(outcome)) return outcome;
    const { ending, stderr } = outcome;
    const stopped = faultOf(ending, this.limits);
    const fault = buildFault({ ...NOTHING_OBSERVED, exit: ending.exit, stderr, ...(stopped && { fault: stopped }) });
    if (fault !== undefined && stopped !== undefined) return fault;
    throw new GraderError(`The TypeScript compiler failed: ${shorten(stderr.trim())}`);
  }

  close(): Promise<void> {
    return this.compilers.close();
  }

  private start(): Promise<Confined> {
    return this.context.sandbox.start({
      ...reachOf(this.context.tools.values()),
      // The optimising compiler costs more than it saves, unless the class is a large one.
      command: [nodeOf(this.context), "--no-opt", "../support/serve.cjs"],
      files: new Map(),
      support: helperFiles("typescript/compiler", HELPERS),
      input: "pipe",
      limits: this.limits,
      longLived: true,
    });
  }
}
