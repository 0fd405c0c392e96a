import { createInterface } from "node:readline";
import { missingNeeds } from "./needs.js";
import { programsNamed, run, succeeds } from "./programs.js";

/** The commands that install these packages without asking again. */
const MANAGERS = {
  "apt-get": (names) => [
    ["apt-get", "update"],
    ["apt-get", "install", "-y", ...names],
  ],
  dnf: (names) => [["dnf", "install", "-y", ...names]],
  pacman: (names) => [["pacman", "-S", "--needed", "--noconfirm", ...names]],
  zypper: (names) => [["zypper", "--non-interactive", "install", ...names]],
  apk: (names) => [["apk", "add", ...names]],
  brew: (names) => [["brew", "install", ...names]],
  winget: (names) => names.map((name) => ["winget", "install", "--exact", "--id", name]),
};
const AS_ONESELF = ["brew", "winget"];

/** True if all that the job needs is there, now or after installing it. */
export async function installToolchains(job) {
  let missing = await missingNeeds(job);
  if (missing.length === 0) return true;
  console.error(`Not installed: ${titles(missing)}.`);
  const manager = Object.keys(MANAGERS).find((name) => programsNamed(name).length > 0);
  if (manager !== undefined && (await install(commandsFor(missing, manager)))) {
    missing = await missingNeeds(job);
    if (missing.length === 0) return true;
  }
  const usual = { darwin: "brew", win32: "winget" }[process.platform] ?? "apt-get";
  const unpackaged = missing.filter((need) => packageOf(need, manager ?? usual) === null);
  const lines = [
    ...commandsFor(missing, manager ?? usual).map((words) => words.join(" ")),
    ...unpackaged.map((need) => need.otherwise),
  ];
  if (manager === undefined) console.error(`No package manager was found, so these commands are for ${usual}.`);
  console.error(
    `To install ${titles(missing)}, run:\n${indented(lines)}\nThen run \`npm ${job === "audit" ? "run audit" : job}\` again, in a new terminal.`,
  );
  return false;
}

/** False if nothing was tried. */
async function install(commands) {
  if (commands.length === 0) return false;
  const atTerminal = process.stdin.isTTY && process.stderr.isTTY;
  // Away from a terminal, nobody can type a password.
  const maySudo = () => (atTerminal ? programsNamed("sudo").length > 0 : succeeds("sudo", "-n", "true"));
  if (commands[0][0] === "sudo" && !(await maySudo())) return false;
  console.error(`Goldstar will run:\n${indented(commands.map((words) => words.join(" ")))}`);
  if (atTerminal && !(await agrees())) return false;
  // One stale source fails `apt-get update`, and the install may still work, so each command is tried.
  for (const command of commands) await run(command, { env: { DEBIAN_FRONTEND: "noninteractive" } });
  return true;
}

function commandsFor(needs, manager) {
  const names = needs.flatMap((need) => packageOf(need, manager)?.split(" ") ?? []);
  const sudo = AS_ONESELF.includes(manager) || process.geteuid?.() === 0 ? [] : ["sudo"];
  return names.length === 0 ? [] : MANAGERS[manager](names).map((command) => [...sudo, ...command]);
}

function packageOf({ packages = {}, name }, manager) {
  return manager in packages ? packages[manager] : name;
}

/** The end of input, or Ctrl-C, is a no. */
function agrees() {
  return new Promise((resolve) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    terminal.on("close", () => resolve(false));
    terminal.question("Go ahead? [Y/n] ", (answer) => {
      resolve(/^(y|yes|)$/i.test(answer.trim()));
      terminal.close();
    });
  });
}

function titles(needs) {
  return needs.map(({ title }) => title).join(", ");
}

function indented(lines) {
  return `\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
