import { bytesToText } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { buildFault, shorten } from "../building.ts";
import type { SyntaxErrorAt } from "../javascript/explain.ts";
import { nodeOf } from "../javascript/runtime.ts";
import type { RuntimeContext } from "../language.ts";
import { reachOf, runProcess } from "../process.ts";
import { helperFiles, textFiles } from "../support.ts";

export const SOURCE = /\.[cm]?ts$/;

export interface Compiled {
  /** JavaScript with its source map inside, by the name of its source. */
  readonly emitted: Readonly<Record<string, string>>;
  readonly errors: readonly (SyntaxErrorAt & { readonly isSyntax: boolean })[];
}

const RESULT = "goldstar-compiled.json";

/** In the sandbox, since a source can make the compiler take any amount of time or memory. */
export async function runCompiler(
  context: RuntimeContext,
  job: "emit" | "check",
  files: Tree,
  orders: object,
): Promise<Compiled | Fault> {
  const helpers = ["typescript.cjs", "project.cjs", `${job}.cjs`, ...(job === "check" ? ["declarations.json"] : [])];
  const launch = {
    ...reachOf(context.tools.values()),
    // The optimising compiler costs more than it saves in so short a run.
    command: [nodeOf(context), "--no-opt", `../support/${job}.cjs`],
    files,
    support: new Map([
      ...helperFiles("typescript/compiler", helpers),
      ...textFiles({ "orders.json": JSON.stringify({ ...orders, files: [...files.keys()], result: RESULT }) }),
    ]),
    limits: context.toolchain.buildLimits,
  };
  const { observation, written } = await runProcess(context.sandbox, { launch }, "");
  const fault = buildFault(observation);
  if (fault !== undefined && observation.fault !== undefined) return fault;
  const result = written.get(RESULT);
  if (fault === undefined && result !== undefined) return JSON.parse(bytesToText(result)) as Compiled;
  throw new GraderError(`The TypeScript compiler failed: ${shorten(observation.stderr.trim())}`);
}
