import { hashData } from "../../../files/hash.ts";
import type { Fault } from "../../../model/observation.ts";
import { remembering } from "../../building.ts";
import type { Compilation, CompileRequest, CompilerPool } from "./compiler-pool.ts";

type Sources = CompileRequest["sources"];

/**
 * One submission's compiles against no earlier classes. Its builds differ in their staff files, and start with the same
 * student's files. Those are what a `structure` check reads, too.
 */
export class FirstRounds {
  private readonly compilers: CompilerPool;
  private readonly once = remembering<Compilation>();
  private readonly clean = new Map<string, Compilation>();

  constructor(compilers: CompilerPool) {
    this.compilers = compilers;
  }

  async compile(sources: Sources, spent: number): Promise<Compilation | Fault> {
    const key = hashData(sources);
    const compilation = await this.once(key, () => this.compilers.compile({ goal: "both", sources, spent }));
    if ("types" in compilation) this.clean.set(key, compilation);
    return compilation;
  }

  /** Undefined unless just these sources have been compiled, with no errors. */
  declarationsIn(sources: Sources): Compilation | undefined {
    return this.clean.get(hashData(sources));
  }
}
