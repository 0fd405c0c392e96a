import { structureOf } from "./class-structure.ts";
import { type ConstantPool, short } from "./constant-pool.ts";

export const OPCODE = {
  nop: 0x00,
  pushTrue: 0x04,
  load: 0x15,
  pop: 0x57,
  dup: 0x59,
  increment: 0x84,
  ifTrue: 0x9a,
  tableSwitch: 0xaa,
  lookupSwitch: 0xab,
  return: 0xac,
  returnVoid: 0xb1,
  getStatic: 0xb2,
  putStatic: 0xb3,
  getField: 0xb4,
  putField: 0xb5,
  virtual: 0xb6,
  special: 0xb7,
  static: 0xb8,
  interface: 0xb9,
  dynamic: 0xba,
  new: 0xbb,
  checkCast: 0xc0,
  wide: 0xc4,
};

/** In bytes, by opcode, sixteen to a row. Those marked 0 vary. */
const LENGTHS = [
  "1111111111111111",
  "2323322222111111",
  "1111111111111111",
  "1111112222211111",
  "1111111111111111",
  "1111111111111111",
  "1111111111111111",
  "1111111111111111",
  "1111311111111111",
  "1111111113333333",
  "3333333332001111",
  "1133333335532311",
  "3311043355",
].join("");
/** Before the instructions, a Code attribute has two sizes and their length. */
const CODE_START = 8;

/**
 * The rest of its method's code, from each instruction that has this opcode. Writing to one changes the class. The same
 * bytes can stand in an operand or a table, so they are never searched for.
 */
export function instructionsIn(pool: ConstantPool, opcode: number): Buffer[] {
  const found: Buffer[] = [];
  for (const { name, data } of structureOf(pool).members.flatMap(({ attributes }) => attributes)) {
    if (name !== "Code") continue;
    const code = data.subarray(CODE_START, CODE_START + data.readUInt32BE(CODE_START - 4));
    for (let at = 0; at < code.length; at = nextAfter(code, at)) if (code[at] === opcode) found.push(code.subarray(at));
  }
  return found;
}

/** Wherever `new` calls this constructor, which has no parameters, makes an object of the subclass instead. */
export function constructInstead(pool: ConstantPool, constructorIndex: number, subclass: string): void {
  const code = (type: number, method: number): Buffer =>
    Buffer.of(OPCODE.new, ...short(type), OPCODE.dup, OPCODE.special, ...short(method));
  const replacement = pool.addMethod({ owner: subclass, name: "<init>", type: "()V" });
  replace(pool, code(pool.ownerOf(constructorIndex), constructorIndex), code(pool.ownerOf(replacement), replacement));
}

/** Wherever a branch tests this method, which has no parameters, takes it to be true. */
export function assumeTrue(pool: ConstantPool, methodIndex: number): void {
  const { virtual, ifTrue, pop, pushTrue, nop } = OPCODE;
  replace(pool, Buffer.of(virtual, ...short(methodIndex), ifTrue), Buffer.of(pop, pushTrue, nop, ifTrue));
}

function replace(pool: ConstantPool, old: Buffer, replacement: Buffer): void {
  for (const code of instructionsIn(pool, old.readUInt8(0))) {
    if (old.equals(code.subarray(0, old.length))) replacement.copy(code);
  }
}

function nextAfter(code: Buffer, at: number): number {
  const opcode = code.readUInt8(at);
  // A switch's numbers start at a multiple of four.
  const table = (at + 4) & ~3;
  switch (opcode) {
    case OPCODE.tableSwitch:
      return table + 12 + 4 * (code.readInt32BE(table + 8) - code.readInt32BE(table + 4) + 1);
    case OPCODE.lookupSwitch:
      return table + 8 + 8 * code.readInt32BE(table + 4);
    case OPCODE.wide:
      return at + (code[at + 1] === OPCODE.increment ? 6 : 4);
    default:
      return at + Number(LENGTHS[opcode]);
  }
}
