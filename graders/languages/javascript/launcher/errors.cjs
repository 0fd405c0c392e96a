// Turns an error into a record for ../side/report.
const { dirname, isAbsolute, relative, resolve } = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");
const { WORK, orders } = require("./launch.cjs");

const STAFF_CODE = "<check>";
const FRAME = /^ +at (?:async )?(?:(.*?) \()?(.+?):(\d+):\d+\)?$/gm;
const OF_A_BROWSER = /^(document|window|alert|prompt|confirm|localStorage) is not defined$/;
const SINCE_NODE_22 =
  /\b((Object|Map)\.groupBy|Promise\.withResolvers|Array\.fromAsync|\.(union|intersection|(symmetricD|d)ifference|is(Subset|Superset)Of)|\.(keys|values|entries)\(\.\.\.\)\.(map|filter|reduce|toArray|forEach|find|some|every|take|drop)) is not a function|^No such built-in module: node:sqlite/;

/** The names that the student's files have shown to a probe. */
const knownNames = new Set();

function describe(error) {
  const record = { error: "other", type: "an error", message: "", frames: [] };
  try {
    const isError = typeof error?.message === "string";
    record.type = isError ? error.constructor?.name || "Error" : `a thrown ${typeof error}`;
    record.message = isError ? error.message : inspect(error);
    record.frames = framesOf(error);
    return { ...record, ...(isError && (mismatch(error) ?? cause(error, record.frames))) };
  } catch {
    return record; // The error is the student's all the same, though they changed what would explain it.
  }
}

/** Innermost first. */
function framesOf(error) {
  return [...String(error?.stack).matchAll(FRAME)].map(([, name = "", place, line]) => [
    place.startsWith("file:") ? fileURLToPath(place) : place,
    Number(line),
    name.includes("<anonymous>") ? "" : name.replace(/^(Object|Module)\.| \[as .*/g, ""),
  ]);
}

/** The spec's code asked for a function, class or method that is not there. */
function mismatch(error) {
  const [[file = ""] = []] = framesOf(error);
  if (!file.endsWith(STAFF_CODE)) return undefined;
  const undeclared = error.name === "ReferenceError" && /^(\S+) is not defined$/.exec(error.message);
  const uncallable = error.name === "TypeError" && /([\w$]+) is not a (function|constructor)/.exec(error.message);
  const [, name, kind] = undeclared || uncallable || [];
  return name && absent(name, kind ? `The ${kind === "function" ? kind : "class"} ${name}` : name);
}

function cause({ name, code, message, path, requireStack }, frames) {
  const [, specifier] = /^Cannot find (?:module|package) '(.*?)'/.exec(message) ?? [];
  if (specifier !== undefined && /MODULE_NOT_FOUND$/.test(code)) return absentModule(specifier, requireStack?.[0]);
  if (name === "SyntaxError") {
    const [, unexported] = /(?:export named|^Named export) '(.*?)'/.exec(message) ?? [];
    if (unexported !== undefined) return absent(unexported, `The export ${unexported}`);
    // One from JSON.parse, eval or a regular expression has the student's own line on top.
    if (orders.kind === "compile" || frames[0]?.[0].startsWith("node:")) return { error: "syntax" };
  }
  if (name === "RangeError" && message === "Maximum call stack size exceeded") return { error: "recursion" };
  if (code === "ERR_USE_AFTER_CLOSE" && message.includes("readline")) return { error: "input" };
  if (typeof path === "string" && (code === "ENOENT" || (isAbsolute(path) && !path.startsWith(WORK))))
    return { error: "file", name: path };
  if (SINCE_NODE_22.test(message) && process.versions.node < "22") return { needs: "Node.js 22" };
  if (OF_A_BROWSER.test(message)) return { advice: "That exists only in a browser, and this program is run by Node." };
  return {};
}

function absentModule(specifier, from = resolve(WORK, STAFF_CODE)) {
  const path = specifier.startsWith(".") ? resolve(dirname(from), specifier) : specifier;
  const isFile = path.startsWith(WORK);
  const name = isFile ? relative(WORK, path).replaceAll("\\", "/") : specifier;
  return { error: "absent", name, isFile, what: `The ${isFile ? "file" : "package"} ${name}` };
}

function absent(name, what) {
  return { error: "absent", name, what, found: [...knownNames] };
}

module.exports = { STAFF_CODE, knownNames, describe, mismatch };
