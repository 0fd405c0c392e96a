import { chmodSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { isInside } from "../files/disk.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import type { BoxFolder } from "./box-folder.ts";
import { unlessGone } from "./platform.ts";

const OTHERS = 0o007;
const STICKY = 0o1000;
/** Closing one of these would break the machine for its other users. */
const EVERYONES = /^\/(usr(\/local)?\/?)?(s?bin|lib\w*|share|etc|opt|var|home|srv|mnt|media|run|dev|proc|sys)?$/;

/**
 * With no namespaces, only permissions can keep a secret. Each one that other users could open is closed to them
 * until `restoreSecrets`, or until the cleaner finds the grader dead. Only its own mode changes.
 */
export function closeSecrets(secret: readonly string[], boxes: BoxFolder): void {
  for (const given of secret) {
    const path = unlessGone(() => realpathSync.native(given));
    const mode = path === undefined ? 0 : statSync(path).mode & 0o7777;
    if (path === undefined || (mode & OTHERS) === 0 || closedFolderAbove(path) !== undefined) continue;
    const refusal = (why: string): GraderError =>
      new GraderError(
        `Students' programs could read ${path}, and the sandbox level "user" cannot close it to them: ${why}. ` +
          "Move it into a folder that only root can open, such as one made by `mkdir -m 700`.",
      );
    if (EVERYONES.test(path) || mode & STICKY || isInside(boxes.path, path)) throw refusal("other programs need it");
    boxes.pending.modes.set(path, mode);
    boxes.record();
    try {
      chmodSync(path, mode & ~OTHERS);
    } catch (error) {
      throw refusal(messageOf(error));
    }
    if (statSync(path).mode & OTHERS) throw refusal("its file system ignores permissions");
  }
}

export function restoreSecrets(boxes: BoxFolder): void {
  for (const [path, mode] of boxes.pending.modes) unlessGone(() => chmodSync(path, mode));
  boxes.pending.modes.clear();
}

/** The outermost folder above a path that a stranger may not pass through. */
export function closedFolderAbove(path: string): string | undefined {
  const parent = dirname(path);
  if (parent === path) return undefined;
  const mode = unlessGone(() => statSync(parent).mode) ?? 1;
  return closedFolderAbove(parent) ?? ((mode & 1) === 0 ? parent : undefined);
}
