import { onPath } from "./search.ts";
import type { Manager, MissingTool, ProgramFacts } from "./tool.ts";

const INSTALL: Readonly<Record<Manager, string>> = {
  "apt-get": "sudo apt-get install",
  dnf: "sudo dnf install",
  pacman: "sudo pacman -S",
  zypper: "sudo zypper install",
  apk: "sudo apk add",
  brew: "brew install",
  winget: "winget install",
};

export function notInstalled(name: string, facts: ProgramFacts | undefined): MissingTool {
  return { name, problem: `${name} is not installed`, fix: installCommand(name, facts) };
}

export function installCommand(name: string, facts: ProgramFacts = {}, manager: Manager = managerHere()): string {
  const known = facts.packages?.[manager];
  return (known === null && facts.otherwise) || `${INSTALL[manager]} ${known ?? name}`;
}

export function managerHere(): Manager {
  if (process.platform === "win32") return "winget";
  if (process.platform === "darwin") return "brew";
  const managers = ["apt-get", "dnf", "pacman", "zypper", "apk", "brew"] as const;
  return managers.find((name) => onPath(name).length > 0) ?? "apt-get";
}
