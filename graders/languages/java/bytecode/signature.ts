import { hashBytes } from "../../../files/hash.ts";
import type { ClassFile } from "./class-file.ts";
import { ACCESS, type Attribute, type ClassStructure, type Member, numbersIn, structureOf } from "./class-structure.ts";
import { ConstantPool } from "./constant-pool.ts";

/** Attributes that make no difference to code that is compiled against the class. */
const UNSEEN = /^(Code|SourceFile|BootstrapMethods|NestHost|NestMembers|MethodParameters)$/;
/** Members that the language uses unnamed, and names that a search of the words could miss. */
const UNSPOKEN =
  /^(<init>|iterator|hasNext|next|close|addSuppressed|toString|hashCode|equals|values|ordinal)$|[^\w$<>]/;

interface Parsed {
  readonly pool: ConstantPool;
  readonly structure: ClassStructure;
}

/** A student's classes are described for each set of words, and cached staff classes for each student. */
const parsed = new WeakMap<Buffer, Parsed>();

/**
 * Equal for two sets of classes only if code made of these `words`, which extends none of them but interfaces,
 * compiles to the same against both. It covers modifiers, parents, generics, throws clauses and constants. It leaves
 * out bodies, local classes, and the members that such code cannot reach.
 */
export function signatureOf(classes: readonly ClassFile[], words: ReadonlySet<string>): string {
  return hashBytes(JSON.stringify(classes.flatMap(({ bytes }) => describe(bytes, words) ?? []).sort()));
}

/** A class with an attribute that is not understood, such as an annotation, counts by all its bytes. */
function describe(bytes: Buffer, words: ReadonlySet<string>): string | undefined {
  const { pool, structure } = parse(bytes);
  if (structure.attributes.some(({ name }) => name === "EnclosingMethod")) return undefined;
  // An interface's methods decide whether a lambda fits it, and an enum's constants whether a switch is complete.
  const isReached = ({ flags, name }: Member): boolean =>
    words.has(name) ||
    UNSPOKEN.test(name) ||
    (flags & ACCESS.enum) !== 0 ||
    ((structure.flags & ACCESS.interface) !== 0 && (flags & ACCESS.static) === 0);
  const contents = (attributes: readonly Attribute[]): unknown[] =>
    attributes.flatMap((attribute) => contentOf(attribute, pool, structure.name) ?? [hashBytes(bytes)]);
  const members = structure.members
    .filter(isReached)
    .map(({ flags, name, type, attributes }) => JSON.stringify([flags, name, type, contents(attributes)]));
  return JSON.stringify([structure.flags, structure.name, structure.parents, members, contents(structure.attributes)]);
}

function parse(bytes: Buffer): Parsed {
  let known = parsed.get(bytes);
  if (known === undefined) {
    const pool = new ConstantPool(bytes);
    known = { pool, structure: structureOf(pool) };
    parsed.set(bytes, known);
  }
  return known;
}

function contentOf(attribute: Attribute, pool: ConstantPool, self: string): unknown[] | undefined {
  const { name } = attribute;
  const value = (index: number): string => pool.valueAt(index);
  switch (name) {
    case "ConstantValue":
    case "Signature":
      return [name, ...numbersIn(attribute).map(value)];
    case "Exceptions":
    case "PermittedSubclasses":
      return [name, ...numbersIn(attribute).slice(1).map(value)];
    case "InnerClasses": {
      const [count = 0, ...numbers] = numbersIn(attribute);
      const rows = Array.from({ length: count }, (_, row) => numbers.slice(4 * row, 4 * row + 4));
      return rows.map((row) => [...row.slice(0, 3).map(value), row[3]]).filter((row) => row.includes(self));
    }
    default:
      return UNSEEN.test(name) ? [] : undefined;
  }
}
