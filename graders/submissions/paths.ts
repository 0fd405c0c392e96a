// Paths inside a submission. A folder is "" for the top, and otherwise ends in `/`, so that it is a prefix.

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its dot, or empty. */
export function extensionOf(path: string): string {
  return /(?<=[^/])\.[^./]+$/.exec(path)?.[0] ?? "";
}

export function stemOf(path: string): string {
  const name = nameOf(path);
  return name.slice(0, name.length - extensionOf(name).length);
}

export function segmentsOf(folder: string): string[] {
  return folder.split("/").filter((segment) => segment !== "");
}

/** The folder itself, then each one above it. */
export function foldersUp(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUp(folderOf(folder.slice(0, -1)))];
}

/** Whether a path is that file, or lies in that folder. */
export function isPartOf(path: string, fileOrFolder: string): boolean {
  return fileOrFolder.endsWith("/") ? path.startsWith(fileOrFolder) : path === fileOrFolder;
}

export function commonFolder(folders: readonly string[]): string {
  return foldersUp(folders[0] ?? "").find((above) => folders.every((folder) => folder.startsWith(above))) ?? "";
}

export function groupBy<T, K = string>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

/** The same in every locale. */
export function inOrder(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Names in a sentence, cut short where there are many. */
export function listOf(names: readonly string[], most = 6): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
