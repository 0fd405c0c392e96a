// Finds type errors, by the staff's settings alone.
const { join } = require("node:path");
const { ts, orders, BASE_OPTIONS, readSettings, nameOf, errorOf, finish } = require("./project.cjs");

const MODULES = `${process.cwd().replaceAll("\\", "/")}/node_modules/`;
/** The standard library's types and Node's, as if they were installed in the work folder. */
const BUILT_IN = new Map(Object.entries(require("./declarations.json")).map(([path, text]) => [MODULES + path, text]));
const PACKAGES = Object.entries(JSON.parse(process.env.GOLDSTAR_PACKAGES ?? "{}"));

const settings = orders.staff.includes("tsconfig.json") ? readSettings("tsconfig.json") : { options: { strict: true } };
if (settings.problems?.length > 0) {
  console.error(`The staff's tsconfig.json: ${settings.problems.join(" ")}`);
  process.exit(1);
}
const options = {
  ...settings.options,
  ...BASE_OPTIONS,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2023.d.ts"],
  types: ["node"],
  typeRoots: [`${MODULES}@types`],
  noEmit: true,
};

const host = {
  ...ts.createCompilerHost(options),
  getDefaultLibLocation: () => `${MODULES}typescript-5/lib`,
  directoryExists: undefined,
  realpath: (path) => (BUILT_IN.has(path) ? path : ts.sys.realpath(placeOf(path))),
  fileExists: (path) => BUILT_IN.has(path) || ts.sys.fileExists(placeOf(path)),
  readFile: (path) => BUILT_IN.get(path) ?? ts.sys.readFile(placeOf(path)),
  getSourceFile(path, version) {
    const text = host.readFile(path);
    if (text === undefined) return undefined;
    const source = ts.createSourceFile(path, text, { ...version, jsDocParsingMode: ts.JSDocParsingMode.ParseNone });
    // A student's @ts-ignore or @ts-nocheck hides no error.
    if (isStudents(source)) Object.assign(source, { commentDirectives: undefined, checkJsDirective: undefined });
    return source;
  },
};

function placeOf(path) {
  const [name, folder] = PACKAGES.find(([one]) => path.startsWith(`${MODULES}${one}/`)) ?? [];
  return name === undefined ? path : join(folder, path.slice(MODULES.length + name.length));
}

function isStudents(source) {
  return orders.files.includes(nameOf(source)) && !orders.staff.includes(nameOf(source));
}

const program = ts.createProgram(orders.roots, options, host);
const sources = program.getSourceFiles().filter((source) => orders.files.includes(nameOf(source)));
const syntaxErrors = sources.flatMap((source) => program.getSyntacticDiagnostics(source));
const errors =
  syntaxErrors.length > 0 ? syntaxErrors : sources.flatMap((source) => program.getSemanticDiagnostics(source));
finish(
  {},
  errors.filter(({ file }) => file).map((error) => errorOf(error, syntaxErrors.length > 0)),
);
