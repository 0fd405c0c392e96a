// The `jest` or `vi` object: the framework's own mock functions, and fake timers, globals and modules.
const Module = require("node:module");
const { WORK } = require("./launch.cjs");

const CLOCK_METHODS = {
  advanceTimersByTime: "tick",
  advanceTimersToNextTimer: "next",
  runAllTimers: "runAll",
  runOnlyPendingTimers: "runToLast",
};
/** Node's own streams need these. */
const NEVER_FAKED = ["nextTick", "queueMicrotask"];
const { _load: loadModule, _resolveFilename: resolveModule } = Module;
const { now: realNow } = Date;

/** By a module's path: what makes its exports. */
const mocked = new Map();
Module._load = function (request, parent, ...rest) {
  const mock = mocked.size === 0 ? undefined : mocked.get(pathOf(request, parent));
  if (mock === undefined) return loadModule.call(this, request, parent, ...rest);
  mock.exports ??= mock.make();
  return mock.exports;
};

function pathOf(request, parent) {
  try {
    return resolveModule(request, parent).replace(/^node:/, "");
  } catch {
    return request; // A mock may stand for a package that is not installed.
  }
}

function forgetModules() {
  for (const path of Object.keys(Module._cache)) if (path.startsWith(WORK)) delete Module._cache[path];
  for (const mock of mocked.values()) mock.exports = undefined;
}

/** `testFile` gives the module that names are resolved from. `endOfFile` undoes all that one file of tests did. */
function mocksOf({ mocking, timersOf }, testFile, isVitest) {
  const timers = timersOf(globalThis);
  const stubbed = new Map();
  let clock;
  const fakeClock = () => {
    if (clock === undefined) throw new Error("The timers are real. Call useFakeTimers() first.");
    return clock;
  };
  const actual = (request) => loadModule(request, testFile());
  const automatic = (value, seen = new Map()) => {
    if (Object(value) !== value) return value;
    if (Array.isArray(value)) return [];
    if (seen.has(value)) return seen.get(value);
    const copy = typeof value === "function" ? mocking.fn() : {};
    seen.set(value, copy);
    for (const key of ["__esModule", ...Object.keys(value)]) if (key in value) copy[key] = automatic(value[key], seen);
    for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(value.prototype ?? {})))
      if (key !== "constructor" && typeof member.value === "function") copy.prototype[key] = mocking.fn();
    return copy;
  };
  const made = (factory, request) => {
    const exported = factory(async () => actual(request));
    if (exported instanceof Promise) throw new Error(`Goldstar cannot mock ${request} with an async factory.`);
    return isVitest ? { __esModule: true, ...exported } : exported;
  };
  const mock = (request, factory) => {
    const make = () => (typeof factory === "function" ? made(factory, request) : automatic(actual(request)));
    mocked.set(pathOf(request, testFile()), { make });
  };
  const unmock = (request) => void mocked.delete(pathOf(request, testFile()));

  const mocks = {
    ...mocking,
    ...{ mock, doMock: mock, unmock, doUnmock: unmock, dontMock: unmock, resetModules: forgetModules },
    requireActual: actual,
    importActual: async (request) => actual(request),
    // The check's limits take the place of these.
    setTimeout() {},
    setConfig() {},
    useFakeTimers({ now = realNow(), doNotFake = [], toFake = Object.keys(timers.timers), advanceTimers } = {}) {
      clock?.uninstall();
      const faked = toFake.filter((name) => ![...NEVER_FAKED, ...doNotFake].includes(name));
      clock = timers.install({ now, toFake: faked, loopLimit: 100_000, shouldAdvanceTime: !!advanceTimers });
      return mocks;
    },
    useRealTimers() {
      clock?.uninstall();
      clock = undefined;
      return mocks;
    },
    setSystemTime(time) {
      if (clock === undefined) mocks.useFakeTimers({ toFake: ["Date"] });
      clock.setSystemTime(typeof time === "string" ? new Date(time) : time);
    },
    getRealSystemTime: realNow,
    getTimerCount: () => fakeClock().countTimers(),
    clearAllTimers: () => clock?.reset(),
    stubGlobal(name, value) {
      if (!stubbed.has(name)) stubbed.set(name, Object.getOwnPropertyDescriptor(globalThis, name));
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true, enumerable: true });
    },
    unstubAllGlobals() {
      for (const [name, was] of stubbed) was ? Object.defineProperty(globalThis, name, was) : delete globalThis[name];
      stubbed.clear();
    },
  };
  for (const [name, method] of Object.entries(CLOCK_METHODS)) {
    mocks[name] = (amount) => void fakeClock()[method](amount);
    mocks[`${name}Async`] = (amount) => fakeClock()[`${method}Async`](amount);
  }
  function endOfFile() {
    mocks.useRealTimers();
    mocks.restoreAllMocks();
    mocks.unstubAllGlobals();
    mocked.clear();
    forgetModules();
  }
  return { mocks, endOfFile };
}

module.exports = { mocksOf };
