// `npm start`, `npm test` and `npm run audit`: all the set-up that a fresh clone needs, and then the job itself. It
// starts before anything is installed or built, so it loads the rest of itself only when it has the dependencies.
import { fileURLToPath } from "node:url";
import { installDependencies } from "./setup/dependencies.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
process.exitCode = await main(process.argv[2], process.argv.slice(3));

async function main(job, args) {
  if (!["start", "test", "audit"].includes(job)) {
    console.error("Run `npm start` to grade the sample classes, `npm test` for the tests, or `npm run audit`.");
    return 2;
  }
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Goldstar needs Node 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org.`);
    return 3;
  }
  if (!installDependencies()) return 3;
  const { runNode } = await import("./setup/programs.js");
  const { auditShipped, gradeSamples } = await import("./setup/samples.js");
  const { installToolchains } = await import("./setup/toolchains.js");
  if ((await runNode(["bin/build.js"])) !== 0) return 3;
  const equipped = await installToolchains(job);
  // A class whose toolchain is there can still be graded, but no test may be left out.
  if (job === "start") return gradeSamples(args);
  if (job === "audit") return auditShipped(args);
  return equipped ? runNode(["node_modules/vitest/vitest.mjs", "run", ...args]) : 3;
}
