import type { Runtime, RuntimeContext } from "../language.ts";
import { CompilerPool } from "./compiling/compiler-pool.ts";
import { withGradedTest } from "./graded-test.ts";
import { Jvm } from "./jvm.ts";
import { plainRunner } from "./plain/plain-runner.ts";
import { JavaRunner } from "./runner.ts";

export function openJava(context: RuntimeContext): Runtime {
  const jvm = new Jvm(context);
  const compilers = new CompilerPool(jvm);
  return {
    runner: () => withGradedTest(new JavaRunner(jvm, compilers), context.libraries),
    plainRunner: () => withGradedTest(plainRunner(jvm, compilers), context.libraries),
    async close() {
      await compilers.close();
      await jvm.close();
    },
  };
}
