// Each person's link holds a secret, which is worked out from their name and one key that only this account can read.

import { createHash, createHmac, randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { readIfThere } from "../files/disk.ts";
import type { TeamSettings } from "../store/marking-files.ts";
import type { OutputPaths } from "../store/paths.ts";
import type { Viewer } from "./served-class.ts";

export interface Link extends Viewer {
  readonly secret: string;
}

const KEY_LENGTH = 32;

/** The instructor's comes first. They stay the same from one start to the next, unless `renew` is given. */
export function linksFor({ linkKey }: OutputPaths, { instructor, markers }: TeamSettings, renew: boolean): Link[] {
  let key = renew ? undefined : readIfThere(linkKey);
  if (key?.length !== KEY_LENGTH) {
    key = randomBytes(KEY_LENGTH);
    rmSync(linkKey, { force: true });
    writeFileSync(linkKey, key, { mode: 0o600, flag: "wx", flush: true });
  }
  const secretOf = (viewer: Viewer): string =>
    createHmac("sha256", key).update(JSON.stringify(viewer)).digest("hex").slice(0, 32);
  return [...new Set([instructor, ...markers])]
    .map((name) => ({ name, isInstructor: name === instructor }))
    .map((viewer) => ({ ...viewer, secret: secretOf(viewer) }));
}

/** It compares hashes, so the time that it takes tells nothing about a secret. */
export function finderAmong(links: readonly Link[]): (secret: string) => Viewer | undefined {
  const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");
  const viewers = new Map(links.map(({ secret, ...viewer }) => [hashOf(secret), viewer]));
  return (secret) => viewers.get(hashOf(secret));
}
