import { lstatSync, mkdirSync } from "node:fs";

/**
 * Makes the folder if need be. Undefined if another user could have put files there. Windows gives each user a
 * temporary folder of their own.
 */
export function trustedFolder(path: string): string | undefined {
  try {
    mkdirSync(path, { recursive: true, mode: 0o755 });
    const stats = lstatSync(path);
    const mine = process.getuid === undefined || (stats.uid === process.getuid() && (stats.mode & 0o022) === 0);
    return stats.isDirectory() && mine ? path : undefined;
  } catch {
    return undefined;
  }
}
