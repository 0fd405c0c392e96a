// The one part of the set-up that cannot use execa, since it is what installs execa.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

// The grammars' install scripts would compile native code, of which only the WebAssembly twin is used.
const INSTALL = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];

/** False if they are not installed, and could not be. */
export function installDependencies() {
  if (areCurrent()) return true;
  console.error("Installing the npm dependencies into node_modules.");
  const npm = process.env.npm_execpath ?? "";
  const { status, error } = /npm-cli\.js$/.test(npm)
    ? spawnSync(process.execPath, [npm, ...INSTALL], { stdio: "inherit" })
    : spawnSync("npm", INSTALL, { stdio: "inherit", shell: process.platform === "win32" });
  if (error) console.error(`npm could not be run: ${error.message}`);
  if (status !== 0) console.error(`That failed. Once its cause is mended, run:\n\n  npm ${INSTALL.join(" ")}\n`);
  return status === 0;
}

/** By versions, not dates, which a checkout changes. An optional package may be for another system. */
function areCurrent() {
  const { packages } = readJson("package-lock.json");
  return Object.entries(packages).every(([path, { version, optional }]) => {
    if (path === "") return true;
    const manifest = `${path}/package.json`;
    return existsSync(manifest) ? readJson(manifest).version === version : optional;
  });
}

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
}
