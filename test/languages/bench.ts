import { afterAll } from "vitest";
import { languageOf } from "../../graders/languages/table.ts";
import { findTools } from "../../graders/languages/tools.ts";
import { openSandbox } from "../../graders/sandbox/open.ts";
import { tree } from "../support/cli.ts";

const MB = 2 ** 20;
export const LIMITS = { time: 10_000, memory: 256 * MB, output: MB, processes: 64, disk: 4 * MB, files: 200 };

const opened = [];
afterAll(async () => {
  for (const one of opened.splice(0).reverse()) await one.close();
});

export function toolchainOf(language, settings = {}) {
  const buildLimits = { ...LIMITS, time: 60_000, memory: 1024 * MB, disk: 64 * MB };
  const lists = { flags: [], libraries: [], packages: [], tools: [] };
  return { language, ...lists, buildLimits, partialCompile: true, sanitize: false, ...settings };
}

/** A language on its real toolchain, in the strongest sandbox unless `level` says otherwise. */
export async function bench(language, { level, plain, libraries = {}, entries = ["main"], ...settings } = {}) {
  const toolchain = toolchainOf(language, settings);
  const needs = new Set(entries.flatMap((entry) => languageOf(toolchain).needs(toolchain, entry)));
  const { found, missing } = await findTools([...needs], toolchain);
  if (missing.length > 0) throw new Error(missing.map(({ problem, fix }) => `${problem}: ${fix}`).join("\n"));
  const sandbox = await openSandbox({ level, jobs: 4, secret: [] });
  opened.push(sandbox);
  const context = { toolchain, libraries: tree(libraries), sandbox, tools: found, jobs: 1 };
  const runtime = await languageOf(toolchain).open(context);
  const runner = plain ? runtime.plainRunner() : runtime.runner();
  opened.push(runtime, runner);

  const task = (entry, files, { limits, staff = {}, ...scene } = {}) => ({
    entry,
    files: tree({ ...files, ...staff }),
    staffFiles: new Set(Object.keys(staff)),
    sources: Object.keys(files),
    main: language === "java" ? "Main" : Object.keys(files)[0],
    definitionsOnly: false,
    limits: { ...LIMITS, ...limits },
    ...scene,
  });
  return {
    context,
    run: (files, { stdin = "", args = [], ...scene } = {}) =>
      runner.run(task({ kind: "main", args }, files, scene), stdin),
    start: (files, scene) => runner.start(task({ kind: "main", args: [] }, files, scene)),
    connect(files) {
      const piped = plain ? runner : runtime.plainRunner();
      if (!plain) opened.push(piped);
      return piped.connect(task({ kind: "main", args: [] }, files), {});
    },
    probe: (files, code, { setup, ...scene } = {}) =>
      runner.run(task({ kind: "probe", code, setup }, files, scene), ""),
    /** Announces them all first, as a grader does. */
    async probes(files, probes, scene) {
      const shared = task({ kind: "probe" }, files, scene);
      const tasks = probes.map(({ code, hidden }) => ({ ...shared, entry: { kind: "probe", code }, hidden }));
      await runner.prepare(tasks);
      const observations = [];
      for (const one of tasks) observations.push(await runner.run(one, ""));
      return observations;
    },
    runEntry: (entry, files, scene) => runner.run(task(entry, files, scene), ""),
    compile: (files) => runner.run(task({ kind: "compile", files: Object.keys(files) }, files), ""),
    suite: (files, staff, scene) =>
      runner.run(task({ kind: "suite", files: Object.keys(staff) }, files, { staff, ...scene }), ""),
  };
}

export function valuesOf(observation) {
  return observation.values.map(({ value }) => value);
}
