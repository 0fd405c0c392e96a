// Finds type errors, by the staff's settings alone.
const { join } = require("node:path");
const { ts, BASE_OPTIONS, readSettings, nameOf, errorOf } = require("./project.cjs");

const MODULES = `${process.cwd().replaceAll("\\", "/")}/node_modules/`;
/** The standard library's types and Node's, as if they were installed in the work folder. */
const BUILT_IN = new Map(Object.entries(require("./declarations.json")).map(([path, text]) => [MODULES + path, text]));
const PACKAGES = Object.entries(JSON.parse(process.env.GOLDSTAR_PACKAGES ?? "{}"));

/** Built-in files, once parsed. A checker keeps what it learns of them to itself, so programs can share them. */
const parsed = new Map();

module.exports = function check({ files, roots, staff }) {
  const options = optionsFrom(staff);
  const isStudents = (source) => files.includes(nameOf(source)) && !staff.includes(nameOf(source));
  const program = ts.createProgram(roots, options, hostFor(options, isStudents));
  const sources = program.getSourceFiles().filter((source) => files.includes(nameOf(source)));
  const syntaxErrors = sources.flatMap((source) => program.getSyntacticDiagnostics(source));
  const errors =
    syntaxErrors.length > 0 ? syntaxErrors : sources.flatMap((source) => program.getSemanticDiagnostics(source));
  return {
    emitted: {},
    errors: errors.filter(({ file }) => file).map((error) => errorOf(error, syntaxErrors.length > 0)),
  };
};

function optionsFrom(staff) {
  const settings = staff.includes("tsconfig.json") ? readSettings("tsconfig.json") : { options: { strict: true } };
  if (settings.problems?.length > 0) {
    console.error(`The staff's tsconfig.json: ${settings.problems.join(" ")}`);
    process.exit(1);
  }
  return {
    ...settings.options,
    ...BASE_OPTIONS,
    module: ts.ModuleKind.Preserve,
    moduleDetection: ts.ModuleDetectionKind.Force,
    lib: ["lib.es2023.d.ts"],
    types: ["node"],
    typeRoots: [`${MODULES}@types`],
    noEmit: true,
  };
}

function hostFor(options, isStudents) {
  const settings = JSON.stringify(options);
  return {
    ...ts.createCompilerHost(options),
    getDefaultLibLocation: () => `${MODULES}typescript-5/lib`,
    directoryExists: undefined,
    realpath: (path) => (BUILT_IN.has(path) ? path : ts.sys.realpath(placeOf(path))),
    fileExists: (path) => BUILT_IN.has(path) || ts.sys.fileExists(placeOf(path)),
    readFile,
    getSourceFile(path, version) {
      if (BUILT_IN.has(path)) return builtIn(path, version, settings);
      const source = parse(path, version);
      // A student's @ts-ignore or @ts-nocheck hides no error.
      if (source !== undefined && isStudents(source))
        Object.assign(source, { commentDirectives: undefined, checkJsDirective: undefined });
      return source;
    },
  };
}

function builtIn(path, version, settings) {
  const key = `${settings}${version.impliedNodeFormat}${path}`;
  if (!parsed.has(key)) parsed.set(key, parse(path, version));
  return parsed.get(key);
}

function parse(path, version) {
  const text = readFile(path);
  const how = { ...version, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return text === undefined ? undefined : ts.createSourceFile(path, text, how);
}

function readFile(path) {
  return BUILT_IN.get(path) ?? ts.sys.readFile(placeOf(path));
}

function placeOf(path) {
  const [name, folder] = PACKAGES.find(([one]) => path.startsWith(`${MODULES}${one}/`)) ?? [];
  return name === undefined ? path : join(folder, path.slice(MODULES.length + name.length));
}
