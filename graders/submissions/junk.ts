import { LANGUAGES } from "../languages/table.ts";

const RULES = LANGUAGES.map(({ intake }) => intake);

const CLUTTER = /^(?:__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git|\.hg|\.svn|\.goldstar|\.Trash.*)$/i;

const TOOL_FOLDERS = new Set([
  ...["node_modules", ".cache", ".idea", ".vscode", ".vs", ".history"],
  ...RULES.flatMap(({ junkFolders = [] }) => junkFolders),
]);

const EDITOR_LEFTOVER = /\.(?:swp|swo)$|~$|^\.#|^#.*#$/;
const ENDINGS = RULES.flatMap(({ junkEndings = [] }) => junkEndings);

/** A subfolder that holds such a file is an installed environment, whatever it is called. */
export function marksEnvironment(name: string): boolean {
  return RULES.some(({ environmentMarker }) => environmentMarker === name);
}

/** What a system or version control leaves anywhere. Unlike `target`, it cannot be a student's name. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

export function isJunkFolder(name: string): boolean {
  return TOOL_FOLDERS.has(name) || isClutter(name);
}

export function isJunk(path: string): boolean {
  const parts = path.split("/");
  const name = parts.pop() ?? "";
  const isLeftover = EDITOR_LEFTOVER.test(name) || ENDINGS.some((ending) => name.endsWith(ending));
  return isClutter(name) || isLeftover || parts.some(isJunkFolder);
}

/** A compiled program for Linux, macOS or Windows, which `make` would take to be up to date. */
export function isProgram(path: string, bytes: Uint8Array): boolean {
  const magic = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  return magic === "7f454c46" || magic === "cffaedfe" || (magic.startsWith("4d5a") && /\.exe$/i.test(path));
}
