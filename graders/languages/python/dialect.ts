import { posix } from "node:path";
import type { Dialect } from "../interpreted/dialect.ts";

export const dialect: Dialect = {
  folder: "python",
  messages: {
    mainGuard: 'if __name__ == "__main__":',
    topLevel: /^<module>$/,
  },
  helpers: ({ entry, definitionsOnly, seed }) => [
    "launch.py",
    "values.py",
    "errors.py",
    ...(seed === undefined ? [] : ["seed.py"]),
    ...(entry.kind === "suite" ? ["suite.py"] : []),
    ...(definitionsOnly ? ["definitions.py"] : []),
  ],
  args: ({ entry }, flags, operands) => ["-S", ...flags, "../support/launch.py", entry.kind, ...operands],
  // pytest obeys any conftest.py that it finds, and one can mark every test as passed.
  files({ entry, files, staffFiles, sources }) {
    if (entry.kind !== "suite") return files;
    const isWanted = (name: string): boolean => staffFiles.has(name) || sources.includes(name);
    return new Map([...files].filter(([name]) => posix.basename(name) !== "conftest.py" || isWanted(name)));
  },
};
