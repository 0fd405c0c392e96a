// Node loads this before a program, with --require. For a probe, a suite or a check of syntax, it is the program.
// runtime.ts writes its orders, and explain.ts reads its report.
const { mkdirSync, openSync, readFileSync, symlinkSync, writeSync } = require("node:fs");
const { dirname, join } = require("node:path");

// A program may replace any of these.
const { stringify } = JSON;
const { reallyExit } = process;
const BOX = dirname(__dirname);
const WORK = join(BOX, "work");

/** Gives a function that appends a line to a file in ../side. */
function channel(name) {
  const descriptor = openSync(join(BOX, "side", name), "a");
  return (line) => void writeSync(descriptor, `${line}\n`);
}

function launch() {
  const orders = JSON.parse(readFileSync(join(__dirname, "orders.json"), "utf8"));
  const writeReport = channel("report");
  const report = (record) => writeReport(stringify({ __proto__: null, ...record }));
  const halt = (status) => reallyExit.call(process, status);
  Object.assign(exports, { WORK, orders, channel, report, halt, streams: {}, rejections: new Set() });
  process.execArgv = process.execArgv.filter((option) => !/^--require$|^--test-reporter|launch\.cjs$/.test(option));
  linkPackages();
  watchStreams();
  watchEndings();
  for (const part of orders.parts) require(`./${part}.cjs`);
  report({ box: BOX });
  if (orders.preload !== undefined) require("./probe.cjs").preload();
  if (orders.kind !== "main")
    require(`./${orders.framework ? "run-tests" : orders.kind}.cjs`)
      .run()
      .then(finish, fail);

  /** Timers and open streams may remain, and cost nothing. */
  function finish() {
    report({ end: true });
    halt(0);
  }
}

/** Outside any promise, so that Node prints it, and no setting or listener for rejections has a say. */
function fail(error) {
  process.nextTick(() => {
    process.removeAllListeners("uncaughtException");
    throw error;
  });
}

/** A link is the one way to a package that both `import` and `require` follow. */
function linkPackages() {
  for (const [name, folder] of Object.entries(JSON.parse(process.env.GOLDSTAR_PACKAGES ?? "{}"))) {
    const link = join(WORK, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    try {
      symlinkSync(folder, link, "junction");
    } catch (error) {
      // Staff files may hold a copy of their own.
      if (error.code !== "EEXIST") throw error;
    }
  }
  delete process.env.GOLDSTAR_PACKAGES;
}

/** Output is written at once, as to a terminal. On a pipe, Node would queue it, and lose it at `process.exit`. */
function watchStreams() {
  for (const name of ["stdin", "stdout", "stderr"]) {
    const { get } = Object.getOwnPropertyDescriptor(process, name);
    Object.defineProperty(process, name, {
      get() {
        if (exports.streams[name] === undefined) {
          exports.streams[name] = get.call(process);
          if (name !== "stdin") exports.streams[name]._handle?.setBlocking?.(true);
        }
        return exports.streams[name];
      },
    });
  }
}

function watchEndings() {
  const { emit } = process;
  // A listener for the first two would change what Node does about them, and a program can remove any listener.
  process.emit = function (event, ...details) {
    if (event === "unhandledRejection") exports.rejections.add(details[0]);
    if (event === "beforeExit") drained();
    if (event === "uncaughtExceptionMonitor" && process.listenerCount("uncaughtException") === 0) crashed(details[0]);
    return emit.call(this, event, ...details);
  };
}

function drained() {
  const { stdin, typed = stdin } = exports.streams;
  exports.report({ drained: true, input: typed?.readableEnded });
  if (exports.orders.kind !== "main") exports.halt(13);
}

function crashed(error) {
  if (exports.orders.kind === "probe" || exports.orders.kind === "suite") require("./probe.cjs").showThrown(error);
  exports.report({ ...require("./errors.cjs").describe(error), rejected: exports.rejections.has(error) });
}

// A worker thread loads this file again, and must be left alone.
if (process.env.GOLDSTAR_LAUNCH) {
  delete process.env.GOLDSTAR_LAUNCH;
  launch();
}
