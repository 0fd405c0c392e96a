// `npm run bench`: builds Goldstar and the benchmark, then runs the benchmark. Plain JavaScript, since Node 20
// cannot load TypeScript.
import { build } from "esbuild";

await import("../bin/build.js");
await build({
  entryPoints: ["bench/bench.ts", "bench/spy.ts"],
  outdir: "dist/bench",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  logLevel: "warning",
});
await import("../dist/bench/bench.js");
