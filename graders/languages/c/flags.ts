import type { Toolchain } from "../../model/assignment.ts";
import type { CompilerKind, Dialect } from "./dialect.ts";

export const FOR_THE_LINKER = /^-(l|L|Wl,)/;

const SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/** Enough for a crash or a leak to be traced to its line, in a form that every linker and addr2line can read. */
const TRACEABLE = ["-gdwarf-4", "-g1", "-fno-omit-frame-pointer"];
const ON_A_MAC = process.platform === "darwin";

/** A function that nothing reaches is dropped, and with it any call that it makes to one that is missing. */
export const DROPPABLE = ["-ffunction-sections", "-fdata-sections"];
export const DROP_UNUSED = ON_A_MAC ? "-Wl,-dead_strip" : "-Wl,--gc-sections";

/** With `lenient`, no warning is an error. */
export function compileFlags(toolchain: Toolchain, dialect: Dialect, kind: CompilerKind, lenient: boolean): string[] {
  const { version, sanitize } = toolchain;
  const flags = toolchain.flags.filter(
    (flag) => !FOR_THE_LINKER.test(flag) && !(lenient && /^-(w$|Werror|Wfatal|pedantic)/.test(flag)),
  );
  return [
    // With tabs of one column, a message's column is a place in its line.
    ...["-pipe", "-I../support/lib", "-fdiagnostics-color=never", "-ftabstop=1", ...TRACEABLE],
    ...dialect.flags(kind, { flags, sanitize }),
    ...(version === undefined ? [] : [`-std=${version.replace(/^(?=\d)/, dialect.standardPrefix).toLowerCase()}`]),
    ...(sanitize ? SANITIZE : []),
    ...flags,
  ];
}

/** Calls to these go to `__wrap_<name>` in the runtime. Apple's linker cannot do that, so there it takes their names. */
export function wrapping(names: readonly string[]): string[] {
  return ON_A_MAC ? [] : names.map((name) => `-Wl,--wrap=${name}`);
}

/** A file's name must never pass for an option, or for a file of options. */
export function asOperand(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}
