import type { ConstantPool } from "./constant-pool.ts";

export interface Attribute {
  readonly name: string;
  readonly data: Buffer;
}

export interface Member {
  /** Where it starts in the pool's `rest`. */
  readonly offset: number;
  readonly flags: number;
  readonly name: string;
  readonly type: string;
  readonly attributes: readonly Attribute[];
}

/** What a class file holds after its constants. */
export interface ClassStructure {
  readonly flags: number;
  readonly name: string;
  /** The superclass, then the interfaces. */
  readonly parents: readonly string[];
  /** Fields and methods. */
  readonly members: readonly Member[];
  readonly attributes: readonly Attribute[];
}

export const ACCESS = {
  public: 0x1,
  private: 0x2,
  static: 0x8,
  final: 0x10,
  interface: 0x200,
  synthetic: 0x1000,
  enum: 0x4000,
};

export function structureOf(pool: ConstantPool): ClassStructure {
  let at = 0;
  const take = (length: number): Buffer => {
    at += length;
    return pool.rest.subarray(at - length, at);
  };
  const number = (): number => take(2).readUInt16BE();
  const value = (): string => pool.valueAt(number());
  const several = <T>(read: () => T): T[] => Array.from({ length: number() }, read);
  const attribute = (): Attribute => ({ name: value(), data: take(take(4).readUInt32BE()) });
  const member = (): Member => ({
    offset: at,
    flags: number(),
    name: value(),
    type: value(),
    attributes: several(attribute),
  });
  return {
    flags: number(),
    name: value(),
    parents: [value(), ...several(value)],
    members: [...several(member), ...several(member)],
    attributes: several(attribute),
  };
}

/** An attribute that is all two-byte numbers. */
export function numbersIn({ data }: Attribute): number[] {
  return Array.from({ length: data.length / 2 }, (_, index) => data.readUInt16BE(2 * index));
}

/** A class file spells names in UTF-8, which the pool reads byte by byte. */
export function fromPool(name: string): string {
  return Buffer.from(name, "latin1").toString();
}
