import { randomBytes } from "node:crypto";

const KINDS = {
  R: "ready",
  O: "stdout",
  E: "stderr",
  V: "value",
  W: "waiting",
  C: "crash",
  S: "stub",
  F: "failure",
  X: "limit",
  D: "done",
  G: "done-for-good",
} as const;

export interface LauncherEvent {
  readonly kind: (typeof KINDS)[keyof typeof KINDS];
  readonly data: Buffer;
}

/** Reads what Events.java writes. Bytes that do not follow the secret mark are just output. */
export class EventReader {
  readonly mark: Buffer = Buffer.concat([Buffer.of(0xff), randomBytes(7)]);
  private pending: Buffer = Buffer.alloc(0);

  read(bytes: Buffer): LauncherEvent[] {
    const events: LauncherEvent[] = [];
    const header = this.mark.length + 5;
    let rest = this.pending.length === 0 ? bytes : Buffer.concat([this.pending, bytes]);
    for (let at = rest.indexOf(this.mark); at >= 0; at = rest.indexOf(this.mark)) {
      if (at > 0) events.push({ kind: "stdout", data: rest.subarray(0, at) });
      rest = rest.subarray(at);
      const end = rest.length < header ? header : header + rest.readUInt32BE(header - 4);
      if (rest.length < end) break;
      const kind = KINDS[String.fromCharCode(rest.readUInt8(header - 5)) as keyof typeof KINDS] ?? "stdout";
      events.push({ kind, data: rest.subarray(header, end) });
      rest = rest.subarray(end);
    }
    this.pending = rest;
    return events;
  }
}
