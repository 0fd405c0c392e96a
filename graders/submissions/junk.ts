const CLUTTER = /^(?:__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git|\.hg|\.svn|\.goldstar|\.Trash.*)$/i;

const TOOL_FOLDERS = new Set([
  ...["node_modules", "target", "__pycache__", "venv", ".venv", "site-packages", ".bundle", ".cache", ".tox"],
  ...[".idea", ".vscode", ".vs", ".settings", ".metadata", ".history", ".gradle", ".ruby-lsp"],
  ...[".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints"],
]);

const LEFTOVER = /\.(?:class|pyc|o|swp|swo)$|~$|^\.#|^#.*#$/;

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
  return isClutter(name) || LEFTOVER.test(name) || parts.some(isJunkFolder);
}

/** A compiled program for Linux, macOS or Windows, which `make` would take to be up to date. */
export function isProgram(path: string, bytes: Uint8Array): boolean {
  const magic = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  return magic === "7f454c46" || magic === "cffaedfe" || (magic.startsWith("4d5a") && /\.exe$/i.test(path));
}
