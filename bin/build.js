// Builds dist/: the command line, the library, the spec validator and the helper programs. It is not a .ts
// file, since it must run before anything can load one.
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { copy, takeFromPackages, write } from "./assets.js";
import { licencesOf } from "./licences.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const ENTRIES = { cli: "bin/cli.ts", index: "graders/index.ts" };

const BUNDLING = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};

/** For a program whose parts are loaded on demand. */
const SPLITTING = {
  ...BUNDLING,
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  metafile: true,
  // Each chunk gets the banner, so it puts off making a real `require` until something needs one.
  banner: {
    js: 'const require = (id) => process.getBuiltinModule(id) ?? require("module").createRequire(import.meta.url)(id);',
  },
  plugins: [{ name: "no-subcommand-programs", setup: leaveOutSpawning }],
};

rmSync("dist", { recursive: true, force: true });
const copied = await copyFromPackages();
copyAssets(copied);
await buildValidator();
const { metafile } = await build({
  ...SPLITTING,
  entryPoints: ENTRIES,
  outdir: "dist",
  // Less to parse at each start. Names are kept, so that a stack trace can still be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 120,
});
const app = await build({
  entryPoints: ["graders/app/browser/main.tsx"],
  outfile: "dist/assets/app/browser/app.js",
  ...{ bundle: true, format: "esm", target: "es2022", minify: true, metafile: true, logLevel: "warning" },
});
const inputs = Object.keys({ ...metafile.inputs, ...app.metafile.inputs });
copyFileSync("LICENSE", "dist/LICENSE.txt");
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf([...inputs, "node_modules/ajv"]));
const thread = await build({
  ...BUNDLING,
  metafile: true,
  entryPoints: ["graders/checks/script-thread.ts"],
  outfile: "dist/assets/script-thread.mjs",
});
await buildPrograms();
if (process.argv.includes("--types")) {
  const flags = ["--noEmit", "false", "--emitDeclarationOnly", "--declaration", "--noCheck", "--outDir", "dist/types"];
  const { execa } = await import("execa");
  await execa(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
}

/** Commander loads child_process, a tenth of `--help`'s time, only for subcommands that are programs of their own. */
function leaveOutSpawning(bundler) {
  bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
    importer.includes(`${sep}commander${sep}`) ? { path, namespace: "unused" } : undefined,
  );
  bundler.onLoad({ filter: /^/, namespace: "unused" }, () => ({ contents: "" }));
}

/** What `goldstar bundle` copies. It follows the imports in chunks.json, and leaves out the languages it can. */
async function buildPrograms() {
  const { metafile } = await build({
    ...SPLITTING,
    entryPoints: ["bin/checker.ts", "bin/autograder.ts"],
    outdir: "dist/programs",
    outExtension: { ".js": ".mjs" },
    minify: true,
  });
  const nameOf = (path) => path.replace("dist/programs/", "");
  const chunks = Object.entries(metafile.outputs).map(([path, { imports, entryPoint }]) => [
    nameOf(path),
    {
      imports: imports.filter(({ external }) => !external).map(({ path }) => nameOf(path)),
      module: entryPoint?.replace("graders/", ""),
    },
  ]);
  const inputs = Object.keys({ ...metafile.inputs, ...thread.metafile.inputs });
  writeFileSync("dist/programs/THIRD-PARTY-LICENSES.txt", licencesOf(inputs));
  writeFileSync("dist/programs/chunks.json", JSON.stringify(Object.fromEntries(chunks)));
}

/** Compiling the schema takes longer than all the rest of a start, so it is done here, once. */
async function buildValidator() {
  const schema = JSON.parse(JSON.stringify((await load(["graders/spec/schema.ts"])).schema));
  writeFileSync("specs/spec.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
  const options = { allErrors: true, strictTypes: false, inlineRefs: false, messages: false, keywords: ["form"] };
  const ajv = new Ajv({ ...options, code: { source: true, esm: true } });
  const contents = `${standaloneCode(ajv, ajv.compile(schema))}\nexport const schema = ${JSON.stringify(schema)};`;
  const stdin = { contents, resolveDir: "." };
  await build({ ...BUNDLING, banner: {}, stdin, minify: true, outfile: "dist/validate-spec.js" });
}

/** What each language takes from packages, with their licences, so that only its own bundles carry them. */
async function copyFromPackages() {
  const { LANGUAGES, parserAsset } = await load(["graders/languages/table.ts", "graders/syntax/grammar.ts"]);
  const notices = [];
  for (const { name, syntax } of LANGUAGES) {
    const parsers = [...new Set(Object.values((await syntax?.())?.parsers ?? {}))];
    for (const from of parsers) copy(`node_modules/${from}`, parserAsset(from));
    const taken = [...parsers, ...takeFromPackages(`languages/${name}`), ...(await packHelpers(`languages/${name}`))];
    const licences = licencesOf(taken.map((path) => `node_modules/${path}`));
    write(`languages/${name}/THIRD-PARTY-LICENSES.txt`, licences);
    notices.push(licences);
  }
  return notices.join("");
}

/** Each `x.bundled.mjs` becomes the asset `x.cjs`, with all that it imports. This gives what was taken from packages. */
async function packHelpers(folder) {
  const names = readdirSync(`graders/${folder}`, { recursive: true }).filter((name) => name.endsWith(".bundled.mjs"));
  if (names.length === 0) return [];
  const { metafile } = await build({
    ...BUNDLING,
    banner: {},
    format: "cjs",
    entryPoints: names.map((name) => ({ in: `graders/${folder}/${name}`, out: name.replace(".bundled.mjs", "") })),
    outdir: `dist/assets/${folder}`,
    outExtension: { ".js": ".cjs" },
    minifyWhitespace: true,
    keepNames: true,
    lineLimit: 120,
    metafile: true,
  });
  return Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(.*)/)?.[1] ?? []);
}

/** All that these modules of the source export. */
async function load(paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("\n");
  const outfile = `dist/${basename(paths[0], ".ts")}.js`;
  await build({ ...BUNDLING, stdin: { contents, resolveDir: "." }, outfile });
  const exported = await import(pathToFileURL(outfile).href);
  rmSync(outfile);
  return exported;
}

/** Every file below graders/ that is not a module of the source is an asset, and keeps its path. */
function copyAssets(copiedPackages) {
  // The notices hold the packages' versions, which can change an observation.
  const hash = createHash("sha256").update(copiedPackages);
  const sources = readdirSync("graders", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).split(sep).slice(1).join("/"))
    .filter((path) => !path.startsWith("scripts/") && !path.includes("__pycache__"))
    .sort();
  for (const path of sources) {
    hash.update(`${path}\0${readFileSync(`graders/${path}`, "utf8").replaceAll("\r\n", "\n")}\0`);
    if (!/\.tsx?$/.test(path) || /\/example\/(?!example\.ts)/.test(path)) copy(`graders/${path}`, path);
  }
  copy("node_modules/web-tree-sitter/web-tree-sitter.wasm", "syntax/web-tree-sitter.wasm");
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync("dist/assets/build.json", JSON.stringify({ version, hash: hash.digest("hex").slice(0, 32) }));
}
