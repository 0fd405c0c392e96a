// What emit.cjs and check.cjs share. The build puts the compiler beside them, as from-packages.json says.
const { relative } = require("node:path");
const ts = require("./typescript.cjs");

const BASE_OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  esModuleInterop: true,
  resolveJsonModule: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
};

/** The options of a tsconfig.json, and what is wrong with it. */
function readSettings(path) {
  const { config = {}, error } = ts.readConfigFile(path, ts.sys.readFile);
  const { options, errors } = ts.parseJsonConfigFileContent(
    { ...config, files: [path], include: [] },
    ts.sys,
    process.cwd(),
  );
  return { options, problems: [error ?? [], errors].flat().map(messageOf) };
}

function messageOf({ messageText }) {
  return ts.flattenDiagnosticMessageText(messageText, "\n");
}

function nameOf({ fileName }) {
  return relative(".", fileName).replaceAll("\\", "/");
}

function errorOf(diagnostic, isSyntax) {
  const { file, start, length, code } = diagnostic;
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  const text = file.text.slice(start - character).split(/\r?\n/, 1)[0];
  const marks =
    text.slice(0, character).replace(/[^\t]/g, " ") +
    "^".repeat(Math.max(1, Math.min(length, text.length - character)));
  const message = `${messageOf(diagnostic).replaceAll(`${process.cwd()}/`, "")} (TS${code})`;
  return { file: nameOf(file), line: line + 1, message, excerpt: `${text}\n${marks}`, isSyntax };
}

module.exports = { ts, BASE_OPTIONS, readSettings, nameOf, errorOf };
