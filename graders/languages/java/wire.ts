/** A number or flag is four bytes; text and bytes follow their length; a list follows its count. See Wire.java. */
export type Field = number | boolean | string | Uint8Array | readonly (readonly Field[])[];

export type CommandKind = "task" | "line" | "abandon";

const NUMBER = 4;
const LETTERS: Readonly<Record<CommandKind, string>> = { task: "T", line: "L", abandon: "A" };

export function command(kind: CommandKind, ...fields: readonly Field[]): Buffer {
  return Buffer.concat([Buffer.from(LETTERS[kind]), encode(...fields)]);
}

export function encode(...fields: readonly Field[]): Buffer {
  const bytes = Buffer.allocUnsafe(sizeOf(fields));
  write(fields, bytes, 0);
  return bytes;
}

export function texts(items: readonly string[]): Field {
  return items.map((item) => [item]);
}

function sizeOf(fields: readonly Field[]): number {
  let size = NUMBER * fields.length;
  for (const field of fields) {
    if (typeof field === "string" || field instanceof Uint8Array) size += Buffer.byteLength(field);
    else if (typeof field === "object") for (const row of field) size += sizeOf(row);
  }
  return size;
}

/** Gives the place after the last. */
function write(fields: readonly Field[], into: Buffer, start: number): number {
  let at = start;
  for (const field of fields) {
    if (typeof field === "string") at += into.write(field, into.writeInt32BE(Buffer.byteLength(field), at)) + NUMBER;
    else if (field instanceof Uint8Array) {
      into.set(field, into.writeInt32BE(field.length, at));
      at += NUMBER + field.length;
    } else if (typeof field === "object") {
      at = into.writeInt32BE(field.length, at);
      for (const row of field) at = write(row, into, at);
    } else at = into.writeInt32BE(Number(field), at);
  }
  return at;
}
