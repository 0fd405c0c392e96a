import { toolsOf } from "../command.ts";
import type { Running } from "../language.ts";
import type { Unbuffering } from "../parts.ts";

/** A language whose program is built and started by the spec's commands. `own` serves all that they cannot. */
export function commanded(own: Running | undefined, unbuffering: readonly Unbuffering[]): Running {
  return {
    extensions: [],
    launcher: (main) => main,
    ...own,
    needs(toolchain, entry) {
      const native = own?.needs(toolchain, entry) ?? [];
      if (own !== undefined && entry !== "main") return native;
      const commands = entry === "main" ? [toolchain.build, toolchain.command] : [toolchain.build];
      const started = commands.flatMap((command) => (command === undefined ? [] : toolsOf(command)));
      return [...new Set([...native, ...started, ...toolchain.tools])];
    },
    async open(context) {
      const { openCommanded } = await import("./runtime.ts");
      const startsBuilt = own === undefined || own.buildMakesProgram === true;
      return openCommanded(context, await own?.open(context), { startsBuilt, unbuffering });
    },
  };
}
