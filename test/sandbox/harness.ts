import { chmodSync, copyFileSync, cpSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { unlessGone } from "../../graders/sandbox/platform.ts";
import { closedFolderAbove } from "../../graders/sandbox/secrets.ts";
import { folder, ROOT } from "../support/cli.ts";

export const IS_ROOT = process.geteuid() === 0;
const NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
// What Docker leaves to root, and so what Gradescope does: no tracing, and no namespaces.
export const IN_CONTAINER = ["setpriv", "--bounding-set=-sys_ptrace,-sys_admin,-net_admin,-dac_read_search"];

export const ORDINARY = { name: "namespaces, for an ordinary user", level: "namespaces", as: IS_ROOT ? NOBODY : [] };
export const NONE = { name: "none", level: "none", as: [] };
export const MACOS = { name: "none, as on macOS", level: "none", as: [], env: { GOLDSTAR_NO_PROC: "1" } };
export const WINDOWS = { name: "none, as on Windows", level: "none", as: [], env: { GOLDSTAR_NO_PROC: "windows" } };

// Only root can be root and an ordinary user too. Anyone else tests all that is open to them.
export const NAMESPACES = [
  ORDINARY,
  ...(IS_ROOT ? [{ name: "namespaces, for root", level: "namespaces", as: [] }] : []),
];
export const USER = IS_ROOT ? [{ name: "user, for root in a container", level: "user", as: IN_CONTAINER }] : [];
export const CONFINING = [...NAMESPACES, ...USER];
export const ON_LINUX = [...CONFINING, NONE];
export const EVERYWHERE = [...ON_LINUX, MACOS, WINDOWS];

/** A temporary folder that every user can read. */
export function openFolder(files = {}) {
  const path = folder(files);
  chmodSync(path, 0o755);
  return path;
}

const home = openFolder();
const DRIVER = join(home, "driver.mjs");
buildSync({
  entryPoints: [join(ROOT, "test/sandbox/driver.ts")],
  outfile: DRIVER,
  bundle: true,
  platform: "node",
  format: "esm",
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
});
cpSync(join(ROOT, "graders/sandbox"), join(home, "assets/sandbox"), { recursive: true });
copyFileSync(join(ROOT, "dist/assets/build.json"), join(home, "assets/build.json"));

/** A Node that every user can run. */
export const NODE = closedFolderAbove(realpathSync(process.execPath))
  ? join(home, "node")
  : realpathSync(process.execPath);
if (NODE.startsWith(home)) copyFileSync(process.execPath, NODE);

/** Starts a grader that plays `scenario`. The function is sent as text, so all that it needs must be in `data`. */
export function startGrader(setting, scenario, { data, env, ...options } = {}) {
  const job = JSON.stringify({ options: { level: setting.level, ...options }, scenario: String(scenario), data });
  const [program, ...args] = [...setting.as, NODE, DRIVER, job];
  const variables = { PATH: process.env.PATH, ...setting.env, ...env };
  return execa(program, args, { cwd: "/", env: variables, extendEnv: false, reject: false, maxBuffer: 2 ** 26 });
}

export async function drive(setting, scenario, options) {
  const { stdout, stderr, exitCode } = await startGrader(setting, scenario, options);
  if (exitCode !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** A `sleep` that no other process on the machine is, and that ends by itself if a guard is broken. */
export function markedSleep() {
  const seconds = `120.${String(Math.random()).slice(2, 12)}`;
  const alive = () =>
    readdirSync("/proc").filter(
      (pid) => unlessGone(() => readFileSync(`/proc/${pid}/cmdline`, "utf8")) === `sleep\0${seconds}\0`,
    );
  return { command: `sleep ${seconds}`, alive };
}
