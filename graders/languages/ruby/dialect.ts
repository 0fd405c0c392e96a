import { compareVersions } from "../../toolchains/search.ts";
import type { Dialect } from "../interpreted/dialect.ts";

export const dialect: Dialect = {
  folder: "ruby",
  messages: {
    mainGuard: "if __FILE__ == $0",
    topLevel: /^<top \(required\)>$/,
    outOfMemory: /\[FATAL\] failed to allocate memory|\(NoMemoryError\)$/m,
    badFirstLine: /no Ruby script found|invalid switch in shebang/,
    tracePrefix: "\tfrom ",
  },
  helpers: ({ entry, definitionsOnly, seed }) => [
    "launch.rb",
    "values.rb",
    "errors.rb",
    ...(seed === undefined ? [] : ["seed.rb"]),
    ...(entry.kind === "main" ? [] : [`${entry.kind}.rb`]),
    ...(definitionsOnly ? ["definitions.rb"] : []),
  ],
  // The student's file is Ruby's own main script, so $0, DATA and at_exit need no imitation.
  args: ({ entry }, flags, operands) => [
    "--disable-gems",
    "-EUTF-8",
    "-I../support/lib",
    "-r../support/launch.rb",
    ...flags,
    "--",
    ...(entry.kind === "main" ? [] : [`../support/${entry.kind}.rb`]),
    ...operands,
  ],
  // Only the real `gets` can set its caller's $_.
  unhookable: /\$_\b|\$LAST_READ_LINE|\bprint[ \t]*(;|$|if\b|unless\b)/m,
  reservesMemory: ({ tools }) => compareVersions(tools.get("ruby")?.version ?? "0", "3.3") >= 0,
};
