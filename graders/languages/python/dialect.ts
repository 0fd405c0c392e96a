import { posix } from "node:path";
import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import type { Dialect, Invocation } from "../interpreted/dialect.ts";
import type { Task } from "../language.ts";
import { notebookOf } from "./notebook/options.ts";

export const LAUNCHER = "../support/launch.py";

/** With any of these, Python does not import sitecustomize.py from PYTHONPATH, or leaves the program's folder out. */
const ISOLATING = /^-[bBdOqsuvx]*[EIPS]/;

export const dialect: Dialect = {
  folder: "python",
  messages: {
    mainGuard: 'if __name__ == "__main__":',
    topLevel: /^<module>$/,
  },
  invoke({ task, operands, plain, talking, toolchain: { flags, packages } }): Invocation {
    const { kind } = task.entry;
    const options = [...(talking ? ["-u"] : []), ...flags];
    const helpers = [
      "launcher.py",
      "values.py",
      "errors.py",
      ...(kind === "probe" || kind === "suite" || task.preload !== undefined ? ["probe.py"] : []),
      ...(kind === "suite" ? ["suite.py", "shield.py", "gradescope.py"] : []),
      ...(startsProcesses(task) ? ["forking.py"] : []),
    ];
    if (notebookOf(task) !== undefined) {
      const args = [...options, LAUNCHER, "notebook", kind, ...operands];
      return { args, helpers: [...helpers, "launch.py"], env: { MPLBACKEND: "Agg" } };
    }
    if (plain && kind === "main" && !flags.some((flag) => ISOLATING.test(flag))) {
      return {
        args: [...options, "--", ...operands],
        helpers: [...helpers, "plain/sitecustomize.py"],
        env: { PYTHONPATH: "../support/plain" },
      };
    }
    const findsPackages = plain || kind === "suite" || packages.length > 0;
    return {
      args: [...(findsPackages ? [] : ["-S"]), ...options, LAUNCHER, kind, ...operands],
      helpers: [...helpers, "launch.py"],
    };
  },
  files(task): Tree {
    const kept = [...task.files].filter(([name]) => task.staffFiles.has(name) || !isUnwanted(name, task));
    return kept.length === task.files.size ? task.files : new Map(kept);
  },
};

function startsProcesses({ files }: Task): boolean {
  const sources = [...files].flatMap(([name, bytes]) => (/\.(py|ipynb)$/.test(name) ? [asBuffer(bytes)] : []));
  return sources.some((source) => source.includes("multiprocessing") || source.includes("ProcessPoolExecutor"));
}

/** A file of the student's that Python or pytest would run in place of the code that is graded. */
function isUnwanted(name: string, { entry, staffFiles, sources }: Task): boolean {
  if (/\.py[co]$/i.test(name)) return true;
  // A package is imported in preference to a module of the same name.
  if (posix.basename(name) === "__init__.py" && staffFiles.has(`${posix.dirname(name)}.py`)) return true;
  // pytest obeys any conftest.py that it finds. One can mark every test as passed, and so can a decorator.
  return entry.kind === "suite" && /(^|\/)(conftest\.py$|gradescope_utils[/.])/.test(name) && !sources.includes(name);
}
