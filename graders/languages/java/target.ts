import { readFileSync } from "node:fs";
import { assetPath } from "../../files/installation.ts";
import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import type { Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import type { Build } from "./compiling/build.ts";
import { missingClass } from "./compiling/diagnosis.ts";
import type { ClassIndex, Unit } from "./source/class-index.ts";
import { qualified } from "./source/packages.ts";
import { type Probe, probeOf } from "./source/probe.ts";
import { stemOf } from "./source/sources.ts";

/** What a task runs, and all that must be compiled for it. */
export interface Target {
  readonly units: ReadonlySet<Unit>;
  readonly probes: readonly Probe[];
  /** Binary class names. */
  readonly entry: string;
  readonly preload: string | undefined;
  readonly args: readonly string[];
  /** Once it is compiled: what keeps it from starting. */
  obstacle(build: Build): Fault | undefined;
}

type Start = Pick<Target, "entry" | "args" | "probes" | "obstacle"> & { readonly roots: readonly Unit[] };

export function targetOf(task: Task, classIndex: ClassIndex): Target | Fault {
  const start = startOf(task, classIndex);
  if ("cause" in start) return start;
  const preload = task.preload === undefined ? undefined : probeOf(task.preload);
  const probes = preload ? [preload, ...start.probes] : start.probes;
  return {
    ...start,
    units: classIndex.closure([...start.roots, ...probes.flatMap(({ names }) => classIndex.mentionedBy(names))]),
    probes,
    preload: preload && qualified(classIndex.home, preload.name),
    obstacle: (build) => start.obstacle(build) ?? probes.map((probe) => build.faultOf(probe)).find(Boolean),
  };
}

function startOf(task: Task, classIndex: ClassIndex): Start | Fault {
  const { entry } = task;
  const probing = (probe: Probe): Start => ({
    entry: qualified(classIndex.home, probe.name),
    args: [],
    probes: [probe],
    roots: [],
    obstacle: () => undefined,
  });
  switch (entry.kind) {
    case "main":
      return mainStart(task, classIndex, entry.args);
    case "probe":
      return probing(probeOf(entry.code, entry.setup));
    case "suite": {
      const absent = entry.files.find((path) => !task.files.has(path));
      if (absent !== undefined) return missingFile(absent, task.files);
      const roots = entry.files.flatMap((path) => classIndex.at(path) ?? []);
      const args = roots.flatMap((unit) => unit.outline.types.map(({ name }) => qualified(unit.package, name)));
      return { ...probing(suiteDriver()), roots, args, obstacle: (build) => testFault(roots, build) };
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
  const declared = classIndex.units.flatMap(({ outline }) => outline.types.map((type) => type.name));
  const missing = missingClass(name, declared);
  if (root === undefined) return missing;
  const type = unit ? name : (root.types[0] ?? name);
  const entry = qualified(root.package, type);
  const obstacle = (build: Build): Fault | undefined =>
    build.classesOf(root).some((file) => file.name === entry) ? undefined : (build.lostTypes.get(type) ?? missing);
  return { entry, args, probes: [], roots: [root], obstacle };
}

/** A test is never stubbed: a suite that has lost some of its tests would say too little. */
function testFault(tests: readonly Unit[], build: Build): Fault | undefined {
  return tests.map((unit) => build.firstErrors.get(unit)).find(Boolean);
}

/** The driver's class is a helper of the probe that starts it, so it is compiled against the JUnit at hand. */
function suiteDriver(): Probe {
  const driver = readFileSync(assetPath("languages/java/suite/GoldstarSuite.java"), "utf8");
  return probeOf("new GoldstarSuite().goldstar$run(goldstar$args);", driver);
}
