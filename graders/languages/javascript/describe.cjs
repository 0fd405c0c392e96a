// Describes this Node, and says where the packages that are named after it are installed: describe.cjs [NAME[@VERSION] ...]
const { readFileSync, realpathSync } = require("node:fs");
const { delimiter, dirname, isAbsolute, join, sep } = require("node:path");

const say = (...fields) => console.log(fields.join("\t"));

/** Starting npm is slow, so it is asked only for what is nowhere else. */
function* packageFolders() {
  yield* (process.env.NODE_PATH ?? "").split(delimiter).filter(isAbsolute);
  yield join(dirname(process.execPath), process.platform === "win32" ? "" : "../lib", "node_modules");
  try {
    yield require("node:child_process").execSync("npm root --global", { encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    // With no npm, there is nowhere else to look.
  }
}

function find(name, wanted) {
  for (const folder of packageFolders()) {
    try {
      const { version = "0" } = JSON.parse(readFileSync(join(folder, name, "package.json"), "utf8"));
      if (!wanted || `${version}.`.startsWith(`${wanted}.`)) return { version, path: realpathSync(join(folder, name)) };
    } catch {
      // It is not in this folder.
    }
  }
  return undefined;
}

say("program", process.execPath);
say("version", process.versions.node);
const places = {};
for (const written of process.argv.slice(2)) {
  const [, name, wanted] = /^(.+?)(?:@(.*))?$/.exec(written);
  const found = find(name, wanted);
  if (found === undefined) continue;
  places[name] = found.path;
  say("package", written, found.version);
  // What it depends on may lie anywhere in the outermost node_modules.
  say("folder", found.path.replace(new RegExp(`(?<=\\${sep}node_modules)\\${sep}.*`), ""));
}
if (Object.keys(places).length > 0) say("env", "GOLDSTAR_PACKAGES", JSON.stringify(places));
