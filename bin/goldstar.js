#!/usr/bin/env node
const cli = new URL("../dist/cli.js", import.meta.url);
try {
  await import(cli.href);
} catch (error) {
  // Importing node:fs takes milliseconds, so it waits until there is something to explain.
  if ((await import("node:fs")).existsSync(cli)) throw error;
  console.error("Goldstar is not built yet. Run `npm ci` in its folder first.");
  process.exitCode = 3;
}
