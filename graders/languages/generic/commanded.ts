import { toolsOf } from "../command.ts";
import type { Running } from "../language.ts";
import type { Unbuffering } from "../parts.ts";

/**
 * A language whose program is built and started by the spec's commands. `own` serves all that they cannot.
 * Unless it `governs`, the program's runs are just as they would be in a language that Goldstar does not know.
 */
export function commanded(own: Running | undefined, governs: boolean, unbuffering: readonly Unbuffering[]): Running {
  return {
    launcher: (main) => main,
    ...own,
    extensions: own !== undefined && governs ? own.extensions : [],
    mainOf: governs ? own?.mainOf : undefined,
    needs(toolchain, entry) {
      const native = own?.needs(toolchain, entry) ?? [];
      if (own !== undefined && entry !== "main") return native;
      const commands = entry === "main" ? [toolchain.build, toolchain.command] : [toolchain.build];
      const started = commands.flatMap((command) => (command === undefined ? [] : toolsOf(command)));
      return [...new Set([...(governs ? native : []), ...started, ...toolchain.tools])];
    },
    async open(context) {
      const { openCommanded } = await import("./runtime.ts");
      const startsBuilt = own === undefined || own.buildMakesProgram === true;
      return openCommanded(context, await own?.open(context), {
        startsBuilt,
        unbuffering,
        beyond: own?.beyondCommands,
      });
    },
  };
}
