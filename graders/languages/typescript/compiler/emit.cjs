// Turns every source into JavaScript, and looks at no type.
const { ts, BASE_OPTIONS, readSettings, nameOf, errorOf } = require("./project.cjs");

module.exports = function emitAll({ files }) {
  const roots = files.filter((name) => /\.[cm]?ts$/.test(name));
  const meaning = meaningOptions(files);
  const options = { ...BASE_OPTIONS, ...meaning, noLib: true, noCheck: true, types: [], inlineSourceMap: true };
  const commonJs = ts.createProgram(roots, {
    ...options,
    module: ts.ModuleKind.CommonJS,
    moduleResolution: ts.ModuleResolutionKind.Node10,
  });
  const sources = commonJs
    .getSourceFiles()
    .filter((source) => !source.isDeclarationFile && roots.includes(nameOf(source)));
  const modules = filesThatMustBeModules(sources, options);
  const esModules = modules.size > 0 && ts.createProgram(roots, { ...options, module: ts.ModuleKind.ES2022 });
  const emitted = {};
  const errors = [];
  for (const source of sources) {
    const name = nameOf(source);
    const [error] = commonJs.getSyntacticDiagnostics(source);
    if (error !== undefined) errors.push(errorOf(error, true));
    emitted[name] = error === undefined ? emit(modules.has(name) ? esModules : commonJs, name) : ")";
  }
  return { emitted, errors };
};

/** Of a tsconfig.json, only what changes what a program does. With none, fields are assigned, as `tsc` alone has it. */
function meaningOptions(files) {
  const given = files.includes("tsconfig.json") ? readSettings("tsconfig.json").options : {};
  const {
    target = ts.ScriptTarget.ES5,
    strict,
    alwaysStrict = strict,
    experimentalDecorators,
    esModuleInterop = true,
  } = given;
  const { useDefineForClassFields = target >= ts.ScriptTarget.ES2022 } = given;
  return { alwaysStrict, experimentalDecorators, useDefineForClassFields, esModuleInterop };
}

/** CommonJS forgives more, so it serves unless a file, or one that imports or is imported by it, cannot be that. */
function filesThatMustBeModules(sources, options) {
  const names = new Set(sources.filter(needsModule).map(nameOf));
  const links = sources.flatMap((source) => importedBy(source, options).map((other) => [nameOf(source), other]));
  for (const name of names)
    for (const link of links)
      if (link.includes(name)) for (const end of link) if (!end.endsWith(".cts")) names.add(end);
  return names;
}

function needsModule(source) {
  const needs = (node, isTop) =>
    (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) ||
    (isTop && (ts.isAwaitExpression(node) || node.awaitModifier !== undefined)) ||
    ts.forEachChild(node, (child) => needs(child, isTop && !ts.isFunctionLike(node)));
  return source.fileName.endsWith(".mts") || (/\bawait\b|\bimport\s*\./.test(source.text) && needs(source, true));
}

function importedBy(source, options) {
  return ts.preProcessFile(source.text).importedFiles.flatMap(({ fileName }) => {
    const { resolvedModule } = ts.resolveModuleName(fileName, `${process.cwd()}/${nameOf(source)}`, options, ts.sys);
    return resolvedModule ? nameOf({ fileName: resolvedModule.resolvedFileName }) : [];
  });
}

function emit(program, name) {
  const source = program.getSourceFile(name);
  let code = "";
  program.emit(source, (_path, text) => {
    code = text;
  });
  return program.getCompilerOptions().module === ts.ModuleKind.CommonJS
    ? code.replace(/^\/\/# sourceMappingURL=data:.*\s*(?![\s\S])/m, (map) => importsOf(source) + map)
    : code;
}

/** In CommonJS an imported name is no variable, so this is how a probe gets at it. */
function importsOf({ statements }) {
  const getters = statements.filter(ts.isImportDeclaration).flatMap(({ importClause, moduleSpecifier }) => {
    const { name, namedBindings } = importClause ?? {};
    const loaded = `require(${JSON.stringify(moduleSpecifier.text)})`;
    return [
      ...(name ? [`get ${name.text}(){return ${loaded}.default??${loaded}}`] : []),
      ...(namedBindings?.elements ?? []).map(
        (one) => `get ${one.name.text}(){return ${loaded}[${JSON.stringify((one.propertyName ?? one.name).text)}]}`,
      ),
    ];
  });
  return getters.length === 0 ? "" : `;globalThis.__goldstar?.exposeImports(__filename,{${getters.join()}});\n`;
}
