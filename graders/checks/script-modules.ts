import { createRequire } from "node:module";
import { posix } from "node:path";
import { compileFunction } from "node:vm";
import type { ScriptCode } from "../model/check.ts";

type Exports = Record<string, unknown>;
type Module = { exports: Exports };

const builtin = createRequire(import.meta.url);
const compiled = new Map<string, (module: Module, exports: Exports, require: (name: string) => unknown) => void>();

/** Evaluates a script afresh, so that nothing it remembers of one student can reach the next. */
export function loadModules({ entry, modules }: ScriptCode): Exports {
  const loaded = new Map<string, Module>();
  const load = (name: string): Exports => {
    const known = loaded.get(name);
    if (known !== undefined) return known.exports;
    const module: Module = { exports: {} };
    loaded.set(name, module);
    const code = modules[name] ?? "";
    if (!compiled.has(code))
      compiled.set(code, compileFunction(code, ["module", "exports", "require"], { filename: name }) as never);
    compiled.get(code)?.(module, module.exports, (wanted) => {
      const found = resolveModule(name, wanted, (candidate) => Object.hasOwn(modules, candidate));
      return found === undefined ? builtin(wanted) : load(found);
    });
    return module.exports;
  };
  const exports = load(entry);
  return typeof exports.default === "object" ? { ...exports.default, ...exports } : exports;
}

export function resolveModule(from: string, wanted: string, exists: (name: string) => boolean): string | undefined {
  if (!wanted.startsWith(".")) return undefined;
  const path = posix.join(posix.dirname(from), wanted);
  return [path, path.replace(/\.js$/, ".ts"), `${path}.ts`, `${path}.js`].find(exists);
}
