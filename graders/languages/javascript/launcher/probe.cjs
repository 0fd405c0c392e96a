// Runs the spec's own code, with `show`, `attempt` and the main file's top-level names in scope.
const { readFileSync } = require("node:fs");
const Module = require("node:module");
const { join, relative } = require("node:path");
const { types } = require("node:util");
const { runInNewContext } = require("node:vm");
const { WORK, orders, channel, report, halt, rejections } = require("./launch.cjs");
const { STAFF_CODE, knownNames, mismatch } = require("./errors.cjs");

// In a context of its own, since students do replace such things as Array.prototype.map.
const values = runInNewContext(
  readFileSync(join(__dirname, "values.cjs"), "utf8"),
  { __proto__: null },
  __dirname,
)({
  types,
  write: channel("values"),
  rejected: (error) => rejections.add(error),
  tooDeep() {
    report({ error: "too-deep" });
    halt(1);
  },
});
const staffPath = join(WORK, STAFF_CODE);
const requireHere = Module.createRequire(staffPath);
/** By file: an object whose properties are its top-level variables. */
const variables = new Map();
/** By path: what a file imports, where a compiler has left no variables for that. */
const importedNames = new Map();
let hasWaited = false;

/** What the edits of source/ call. */
const hooks = {
  expose(file, scope) {
    variables.set(file, scope);
    for (const name of Object.keys(scope)) knownNames.add(name);
  },
  exposeImports: (path, scope) => importedNames.set(path, scope),
  tried(make) {
    try {
      const value = make();
      return types.isAsyncFunction(make) ? value.catch(() => {}) : value;
    } catch {
      return undefined;
    }
  },
  awaited(value) {
    if (!hasWaited) report({ waits: true });
    hasWaited = true;
    if (types.isPromise(value)) value.then(undefined, (error) => rejections.add(error));
    return value;
  },
  import: async (specifier, names) => bindings((await load(specifier)).loaded, specifier, names),
  importNow: (specifier, names) => bindings(requireHere(specifier), specifier, names),
};
Object.defineProperty(globalThis, "__goldstar", { value: hooks });

// A CommonJS file may replace its exports at any point, so its other names are added once it has run.
const { load: loadModule } = Module.prototype;
Module.prototype.load = function (path) {
  loadModule.call(this, path);
  const scope = variables.get(relative(WORK, path).replaceAll("\\", "/"));
  if (scope === undefined || !Object.isExtensible(this.exports)) return;
  for (const name of Object.keys(scope)) {
    const set = (value) => Object.defineProperty(this.exports, name, { value, writable: true, enumerable: true });
    if (!(name in this.exports))
      Object.defineProperty(this.exports, name, { get: () => scope[name], set, configurable: true });
  }
};

/** At once where that can be done, so that no timer or rejection of the file's comes before the spec's code. */
async function load(specifier) {
  try {
    return { loaded: requireHere(specifier) };
  } catch (error) {
    if (!["ERR_REQUIRE_ASYNC_MODULE", "ERR_PACKAGE_PATH_NOT_EXPORTED"].includes(error?.code)) throw error;
    return { loaded: await compile("(specifier) => import(specifier)")(specifier) };
  }
}

function bindings(loaded, specifier, names) {
  const whole = Object(loaded);
  const lacking = names.find((name) => name !== "default" && !(name in whole));
  if (lacking !== undefined) throw new SyntaxError(`${specifier} does not provide an export named '${lacking}'`);
  const isModule = types.isModuleNamespaceObject(whole) || whole.__esModule;
  const named = Object.fromEntries(names.map((name) => [name, whole[name]]));
  return { ...named, "*": loaded, default: isModule ? whole.default : loaded };
}

function compile(expression) {
  const staff = new Module(staffPath);
  Object.assign(staff, { filename: staffPath, paths: Module._nodeModulePaths(WORK) });
  staff._compile(`module.exports = ${expression}`, staffPath);
  return staff.exports;
}

function attempt(block, ...args) {
  const caught = (error) => {
    // A function that is not there must not pass for one that throws the right error.
    if (types.isNativeError(error) && mismatch(error)) throw error;
    return values.thrown(error);
  };
  try {
    const result = typeof block === "function" ? block(...args) : block;
    return types.isPromise(result) ? result.then(undefined, caught) : result;
  } catch (error) {
    return caught(error);
  }
}

/** The inner function lets the code declare any name, and ask for strict mode. */
function runStaffCode(body, scope, keyword) {
  const code = `function () { with (arguments[0]) return (show, attempt) => (${keyword} function () {${body}\n})(); }`;
  return compile(code)(scope)(values.show, attempt);
}

/** The main file's variables, and then whatever else it exports. */
function scopeOf(file, loaded) {
  const own = variables.get(file) ?? {};
  const scope = Object.create(null, Object.getOwnPropertyDescriptors(own));
  const exported = Object(loaded);
  const holders = [exported, importedNames.get(join(WORK, file)) ?? {}];
  for (const holder of holders)
    for (const name of Object.keys(holder))
      if (!(name in scope)) Object.defineProperty(scope, name, { get: () => holder[name], enumerable: true });
  // As in `module.exports = class Stack {}`.
  if (typeof loaded === "function" && !(loaded.name in scope)) scope[loaded.name] = loaded;
  for (const name of Object.keys(scope)) knownNames.add(name);
  return scope;
}

async function run() {
  const { file, isNeeded, free = [] } = orders.main ?? {};
  const isUnknown = (name) => !(name in globalThis) && !["show", "attempt", "require", "__dirname"].includes(name);
  const scope = isNeeded || free.some(isUnknown) ? scopeOf(file, (await load(`./${file}`)).loaded) : {};
  await runStaffCode(orders.probe, scope, "async");
  await values.written(hooks.awaited);
}

module.exports = {
  run,
  load,
  values,
  showThrown: (error) => values.showNow(values.thrown(error)),
  preload() {
    runStaffCode(orders.preload, {}, "");
    Module.syncBuiltinESMExports();
  },
};
