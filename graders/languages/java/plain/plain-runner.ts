import type { Runner } from "../../language.ts";
import { faulted, processRunner } from "../../process.ts";
import type { CompilerPool } from "../compiling/compiler-pool.ts";
import { declarationsOf } from "../compiling/declarations.ts";
import type { Jvm } from "../jvm.ts";
import { planOwnJvm } from "../running/own-jvm.ts";
import { JavacCalls } from "./javac-calls.ts";
import { PlainBuild } from "./plain-build.ts";

/** The command-line javac, and a new JVM for each task. Declarations have no plainer source than the compiler's API. */
export function plainRunner(jvm: Jvm, compilers: CompilerPool): Runner {
  const [cold, warm] = [new JavacCalls(jvm), new JavacCalls(jvm, compilers)];
  const runner = processRunner(jvm.context.sandbox, async (task) => {
    if (task.entry.kind === "compile") return new PlainBuild(task, jvm, cold).check(task.entry.files);
    const compiled = await new PlainBuild(task, jvm, task.answerInDoubt ? warm : cold).compile();
    return "cause" in compiled ? faulted(compiled) : planOwnJvm(jvm, compiled, true);
  });
  return { ...runner, declarations: (task) => declarationsOf(task, compilers) };
}
