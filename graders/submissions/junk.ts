import type { IntakeRules } from "../languages/parts.ts";
import { LANGUAGES } from "../languages/table.ts";

/** A submission is listed before its assignment is known, so only these rules have a say in that. */
export const COMMON_RULES: readonly IntakeRules[] = LANGUAGES.map(({ intake }) => intake).filter(
  (rules) => rules.everywhere,
);

const CLUTTER = /^(?:__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git|\.hg|\.svn|\.goldstar|\.Trash.*)$/i;

const TOOL_FOLDERS = ["node_modules", ".cache", ".idea", ".vscode", ".vs", ".history"];
const EDITOR_LEFTOVER = /\.(?:swp|swo)$|~$|^\.#|^#.*#$/;

/** A subfolder that holds such a file is an installed environment, whatever it is called. */
export function marksEnvironment(name: string): boolean {
  return COMMON_RULES.some(({ environmentMarker }) => environmentMarker === name);
}

/** What a system or version control leaves anywhere. Unlike `target`, it cannot be a student's name. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

export function isJunkFolder(name: string): boolean {
  return (
    TOOL_FOLDERS.includes(name) ||
    isClutter(name) ||
    COMMON_RULES.some(({ junkFolders }) => junkFolders?.includes(name))
  );
}

export function isJunk(path: string): boolean {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  return isClutter(name) || EDITOR_LEFTOVER.test(name) || folders.some(isJunkFolder) || isLeftBy(COMMON_RULES, path);
}

/** Whether these languages' tools leave such a file behind. */
export function isLeftBy(rules: readonly IntakeRules[], path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return rules.some(
    ({ junkFolders = [], junkEndings = [] }) =>
      junkEndings.some((ending) => path.endsWith(ending)) || folders.some((folder) => junkFolders.includes(folder)),
  );
}

/** A compiled program for Linux, macOS or Windows, which `make` would take to be up to date. */
export function isProgram(path: string, bytes: Uint8Array): boolean {
  const magic = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  return magic === "7f454c46" || magic === "cffaedfe" || (magic.startsWith("4d5a") && /\.exe$/i.test(path));
}
