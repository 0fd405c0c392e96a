import { readFileSync } from "node:fs";
import { assetPath } from "../../files/installation.ts";
import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import type { Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { missingClass } from "./compiling/diagnosis.ts";
import type { ClassIndex, Unit } from "./source/class-index.ts";
import { qualified } from "./source/packages.ts";
import { type Probe, probeOf } from "./source/probe.ts";
import { stemOf } from "./source/sources.ts";

/** What a task runs, and all that must be compiled for it. */
export interface Target {
  /** The units that the task starts in, or that its probes mention. */
  readonly roots: readonly Unit[];
  /** Those, and all that they mention in turn. */
  readonly units: ReadonlySet<Unit>;
  readonly probes: readonly Probe[];
  /** Binary class names. */
  readonly entry: string;
  readonly preload: string | undefined;
  readonly args: readonly string[];
  /** For a program: the simple name of its main class, and the unit that should provide it. */
  readonly main?: { readonly name: string; readonly unit: Unit };
  /** For a suite. */
  readonly tests: readonly Unit[];
}

type Start = Pick<Target, "entry" | "args" | "probes" | "main" | "tests">;

export function targetOf(task: Task, classIndex: ClassIndex): Target | Fault {
  const start = startOf(task, classIndex);
  if ("cause" in start) return start;
  const preload = task.preload === undefined ? undefined : probeOf(task.preload);
  const probes = preload ? [preload, ...start.probes] : start.probes;
  const mentioned = probes.flatMap(({ names }) => classIndex.mentionedBy(names));
  const roots = [...new Set([...(start.main ? [start.main.unit] : []), ...start.tests, ...mentioned])];
  return {
    ...start,
    roots,
    units: classIndex.closure(roots),
    probes,
    preload: preload && qualified(classIndex.home, preload.name),
  };
}

function startOf(task: Task, classIndex: ClassIndex): Start | Fault {
  const { entry } = task;
  const probing = (probe: Probe): Start => ({
    entry: qualified(classIndex.home, probe.name),
    args: [],
    probes: [probe],
    tests: [],
  });
  switch (entry.kind) {
    case "main":
      return mainStart(task, classIndex, entry.args);
    case "probe":
      return probing(probeOf(entry.code, entry.setup));
    case "suite": {
      const absent = entry.files.find((path) => !task.files.has(path));
      if (absent !== undefined) return missingFile(absent, task.files);
      const tests = entry.files.flatMap((path) => classIndex.at(path) ?? []);
      const args = tests.flatMap((unit) => unit.outline.types.map(({ name }) => qualified(unit.package, name)));
      const { skip = [] } = entry;
      return { ...probing(suiteDriver(skip.length > 0)), tests, args: [...args, "", ...skip] };
    }
    case "compile":
      throw new GraderError("A compile entry runs nothing.");
  }
}

function mainStart(task: Task, classIndex: ClassIndex, args: readonly string[]): Start | Fault {
  const hasMain = ({ outline }: Unit): boolean => outline.bodies.some(({ name }) => name === "main");
  const expected = task.sources.filter((path) => path.endsWith(".java"));
  const handedIn = expected.flatMap((path) => classIndex.at(path) ?? []);
  const guess = handedIn.find(hasMain) ?? handedIn.find(({ outline }) => outline.names.has("main"));
  const main = task.main ?? guess?.source.path ?? expected[0] ?? "Main";
  const name = stemOf(main).replace(/^.*\./, "");
  const candidates = classIndex.providing(name);
  const unit = candidates.find((one) => qualified(one.package, name) === main) ?? candidates[0];
  // With no class named, a file's main class may go by any name.
  const inFile = task.main === undefined ? classIndex.at(main) : undefined;
  const root = unit ?? inFile;
  if (root === undefined) return missingClass(name, classIndex.declared());
  const type = unit ? name : (root.types[0] ?? name);
  return { entry: qualified(root.package, type), args, probes: [], tests: [], main: { name: type, unit: root } };
}

/** The driver's class is a helper of the probe that starts it, so it is compiled against the JUnit at hand. */
function suiteDriver(skips: boolean): Probe {
  const read = (name: string): string => readFileSync(assetPath(`languages/java/suite/${name}.java`), "utf8");
  const suite = skips ? "GoldstarSkipping.in(new GoldstarSuite())" : "new GoldstarSuite()";
  return probeOf(
    `${suite}.goldstar$run(goldstar$args);`,
    read("GoldstarSuite") + (skips ? read("GoldstarSkipping") : ""),
  );
}
