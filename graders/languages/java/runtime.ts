import type { Runtime, RuntimeContext } from "../language.ts";
import { CompilerPool } from "./compiling/compiler-pool.ts";
import { Jvm } from "./jvm.ts";
import { plainRunner } from "./plain/plain-runner.ts";
import { JavaRunner } from "./runner.ts";

export function openJava(context: RuntimeContext): Runtime {
  const jvm = new Jvm(context);
  const compilers = new CompilerPool(jvm);
  return {
    runner: () => new JavaRunner(jvm, compilers),
    plainRunner: () => plainRunner(jvm, compilers),
    async close() {
      await compilers.close();
      await jvm.close();
    },
  };
}
