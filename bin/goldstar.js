#!/usr/bin/env node
const cli = new URL("../dist/cli.js", import.meta.url);
try {
  await import(cli.href);
} catch (error) {
  // Importing node:fs takes milliseconds, so it waits until there is something to explain.
  if (!(await import("node:fs")).existsSync(cli)) {
    console.error("Goldstar is not built yet. Run `npm ci` in its folder first.");
  } else if (process.getBuiltinModule === undefined) {
    console.error(`Goldstar needs Node 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org.`);
  } else {
    throw error;
  }
  process.exitCode = 3;
}
