/** A number or flag is four bytes; text and bytes follow their length; a list follows its count. See Wire.java. */
export type Field = number | boolean | string | Uint8Array | readonly (readonly Field[])[];

export type CommandKind = "task" | "line" | "abandon";

const LETTERS: Readonly<Record<CommandKind, string>> = { task: "T", line: "L", abandon: "A" };

export function command(kind: CommandKind, ...fields: readonly Field[]): Buffer {
  return Buffer.concat([Buffer.from(LETTERS[kind]), ...fields.flatMap(pieces)]);
}

export function encode(...fields: readonly Field[]): Buffer {
  return Buffer.concat(fields.flatMap(pieces));
}

export function texts(items: readonly string[]): Field {
  return items.map((item) => [item]);
}

function pieces(field: Field): Uint8Array[] {
  if (typeof field === "string") return pieces(Buffer.from(field));
  if (field instanceof Uint8Array) return [...pieces(field.length), field];
  if (typeof field === "object") return [...pieces(field.length), ...field.flatMap((row) => row.flatMap(pieces))];
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeInt32BE(Number(field));
  return [bytes];
}
