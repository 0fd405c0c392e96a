// Runs tests that were written for Jest or Vitest, and shows when each starts and how it went.
const { readFileSync } = require("node:fs");
const Module = require("node:module");
const { dirname, join } = require("node:path");
const { WORK, orders } = require("./launch.cjs");
const { load, values } = require("./probe.cjs");
const { api, collect } = require("./declare.cjs");
const { mocksOf } = require("./mocks.cjs");

const framework = require(`./${orders.framework}.cjs`);
const isVitest = orders.framework === "vitest";
// A test may replace the timers.
const { setImmediate } = globalThis;
const done = new Set(orders.skip);
const timesSeen = new Map();
const SKIPPED = Symbol("skipped");
let testFile;
/** Fails the test or the hook that is running. */
let interrupt;

const { mocks, endOfFile } = mocksOf(framework, () => testFile, isVitest);
const everything = { ...api, ...framework.api, jest: mocks, vi: mocks, vitest: mocks };
Object.assign(globalThis, everything, { [Symbol.for("goldstar.tests")]: everything });

/** Gives `{ error }` if it fails. Jest passes a callback to a body that takes one, and Vitest a context. */
async function attempt(body, cleanUps = []) {
  const context = {
    expect: framework.api.expect,
    onTestFinished: (cleanUp) => cleanUps.push(cleanUp),
    skip(condition = true) {
      if (condition) throw SKIPPED;
    },
  };
  try {
    await new Promise((resolve, reject) => {
      interrupt = reject;
      const takesCallback = !isVitest && body.length > 0;
      const callback = Object.assign((error) => (error ? reject(error) : resolve()), { fail: reject });
      Promise.resolve(body(takesCallback ? callback : context)).then((result) => {
        if (isVitest && typeof result === "function") cleanUps.push(result);
        // One more turn, so that a rejection which nothing handles is charged to this test and not to the next.
        if (!takesCallback) setImmediate(resolve);
      }, reject);
    });
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** The first failure. With `all`, the rest run even after one. */
async function inTurn(bodies, cleanUps, all = false) {
  let failure;
  for (const body of bodies) {
    const outcome = await attempt(body, cleanUps);
    failure ??= outcome;
    if (failure && !all) break;
  }
  return failure;
}

function groupsAround({ parent }) {
  return parent === undefined ? [] : [...groupsAround(parent), parent];
}

function testsIn(group) {
  return group.children.flatMap((child) => (child.children ? testsIn(child) : [child]));
}

/** Every test gets its label before any is left out, so that two of one name keep their numbers in every process. */
function label(root) {
  const tests = testsIn(root);
  const has = (test, mark) => [...groupsAround(test), test].some((one) => one[mark]);
  const isNarrowed = tests.some((test) => has(test, "only"));
  for (const test of tests) {
    const name = [...groupsAround(test), test].map((one) => one.name).join(" > ");
    timesSeen.set(name, (timesSeen.get(name) ?? 0) + 1);
    test.label = timesSeen.get(name) === 1 ? name : `${name} (${timesSeen.get(name)})`;
    test.skip = has(test, "skip") || (isNarrowed && !has(test, "only"));
  }
}

function report(test, failure) {
  const isSkipped = test.skip || failure?.error === SKIPPED;
  done.add(test.label);
  values.showNow(isSkipped ? "skipped" : failure ? values.thrown(failure.error) : true, test.label);
}

function hooksAfter(group, kind) {
  return isVitest ? group[kind].toReversed() : group[kind];
}

async function runTest(test) {
  const groups = groupsAround(test);
  const cleanUps = [];
  const before = await inTurn(
    groups.flatMap((group) => group.beforeEach),
    cleanUps,
  );
  let own = before ?? (await attempt(test.body, cleanUps));
  const miscounted = framework.endOfTest();
  if (miscounted) own ??= { error: miscounted };
  if (test.fails && !before) own = own ? undefined : { error: new Error("The test should have failed.") };
  const hooks = groups.toReversed().flatMap((group) => hooksAfter(group, "afterEach"));
  const after = await inTurn([...hooks, ...cleanUps.toReversed()], [], true);
  return own ?? after;
}

async function runGroup(group) {
  const left = () => testsIn(group).filter((test) => !done.has(test.label));
  const first = left().find((test) => !test.skip);
  const cleanUps = [];
  // A hook that ends the process is charged to the test that it was run for.
  if (first && group.beforeAll.length > 0) values.showNow("started", first.label);
  const failure = first && (await inTurn(group.beforeAll, cleanUps));
  for (const child of first && !failure ? group.children : []) {
    if (child.children) await runGroup(child);
    else if (!done.has(child.label)) {
      if (!child.skip) values.showNow("started", child.label);
      report(child, child.skip ? undefined : await runTest(child));
    }
  }
  for (const test of left()) report(test, failure);
  if (first) await inTurn([...hooksAfter(group, "afterAll"), ...cleanUps], [], true);
}

async function run() {
  process.on("uncaughtException", (error) => interrupt?.(error));
  // These have been turned into CommonJS too.
  if (orders.allCommonJs) Module._extensions[".mjs"] = (file, path) => file._compile(readFileSync(path, "utf8"), path);
  const loadErrors = [];
  for (const [at, file] of orders.files.entries()) {
    const filename = join(WORK, file);
    testFile = Object.assign(new Module(filename), { filename, paths: Module._nodeModulePaths(dirname(filename)) });
    const root = await collect(orders.titles[at], () => load(`./${file}`)).catch(
      (error) => void loadErrors.push(error),
    );
    if (root !== undefined) {
      label(root);
      await runGroup(root);
    }
    endOfFile();
  }
  if (loadErrors.length > 0) throw loadErrors[0];
}

module.exports = { run };
