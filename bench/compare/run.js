// `npm run compare`: builds Goldstar and the comparison, then runs the comparison. It runs from a copy of its own,
// since it takes minutes and any build meanwhile would empty dist/.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const startedIn = process.env.INIT_CWD ?? process.cwd();
await import("../../bin/build.js");
const copy = mkdtempSync(join(tmpdir(), "goldstar-compare-"));
process.on("exit", () => rmSync(copy, { recursive: true, force: true }));
cpSync("dist/assets", join(copy, "dist/assets"), { recursive: true });
const outfile = join(copy, "dist/compare.mjs");
await build({
  entryPoints: ["bench/compare/cli.ts"],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  logLevel: "warning",
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});
process.chdir(startedIn);
await import(pathToFileURL(outfile).href);
