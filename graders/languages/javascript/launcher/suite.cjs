// Runs node:test in this process, and shows when each test starts and how it went. It is also that run's reporter.
const { beforeEach, describe } = require("node:test");
const { orders } = require("./launch.cjs");
const { load, values } = require("./probe.cjs");

// A test may replace the timers.
const { setImmediate } = globalThis;
const done = new Set(orders.skip);
const timesSeen = new Map();
/** The tests that have started, and have no outcome yet. */
const running = [];
let filesLeft = orders.files.length;
let finished;

/** Two tests may have one name. */
function labelFor(name) {
  const count = (timesSeen.get(name) ?? 0) + 1;
  timesSeen.set(name, count);
  return count === 1 ? name : `${name} (${count})`;
}

/** What a test starts with `t.test` is part of it. */
function isSubtest(name) {
  return running.some((test) => name.startsWith(`${test.name} > `));
}

async function starting({ fullName: name }) {
  // The reporter must write the last outcome first, since this test may never let it run again.
  await new Promise(setImmediate);
  if (isSubtest(name)) return;
  const label = labelFor(name);
  running.push({ name, label });
  if (done.has(label)) throw new Error("An earlier process has run this test.");
  values.showNow("started", label);
}

function ended(name, { skip, todo, details: { type, error } }) {
  const at = running.findIndex((test) => test.name === name);
  if (type === "suite" ? error === undefined || error.failureType === "subtestsFailed" : at < 0 && isSubtest(name))
    return;
  const label = at < 0 ? labelFor(name) : running.splice(at, 1)[0].label;
  if (done.has(label)) return;
  const failure = error && values.thrown(error.cause instanceof Object ? error.cause : error);
  values.showNow(skip !== undefined || todo !== undefined ? "skipped" : (failure ?? true), label);
}

async function* reporter(events) {
  const path = [];
  for await (const { type, data } of events) {
    if (type === "test:start") path.splice(data.nesting, Infinity, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    ended([...path.slice(0, data.nesting), data.name].join(" > "), data);
    if (data.nesting === 0 && data.details.type === "suite" && --filesLeft === 0) finished();
  }
  yield "";
}

/** Each file is a group of its own, so that its hooks hold for its own tests only. */
async function run() {
  const loadErrors = [];
  beforeEach(starting);
  await new Promise((resolve) => {
    finished = resolve;
    if (filesLeft === 0) resolve();
    for (const [at, file] of orders.files.entries())
      describe(orders.titles[at], () => load(`./${file}`).catch((error) => loadErrors.push(error)));
  });
  if (loadErrors.length > 0) throw loadErrors[0];
}

module.exports = Object.assign(reporter, { run });
