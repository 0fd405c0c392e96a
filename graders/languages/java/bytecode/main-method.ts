import type { ClassFile } from "./class-file.ts";
import { ACCESS, type ClassStructure, fromPool, type Member, structureOf } from "./class-structure.ts";
import { ConstantPool } from "./constant-pool.ts";

/** `usual` is a `public static void main(String[])` in the class itself. */
export type MainKind = "usual" | "unusual" | "none";

const WITH_ARGUMENTS = "([Ljava/lang/String;)V";
const PUBLIC_STATIC = ACCESS.public | ACCESS.static;

/**
 * `relaxed` is Java 25's rule, where main need not be public or static, nor take arguments. It is judged here, since a
 * JDK applies its own rule whatever release a class was compiled for.
 */
export function mainKindOf(name: string, classes: readonly ClassFile[], relaxed: boolean): MainKind {
  const lineage = lineageOf(name, classes);
  const mains = lineage.flatMap(({ members }) => members.filter((member) => member.name === "main"));
  const isClassic = ({ flags, type }: Member): boolean =>
    type === WITH_ARGUMENTS && (flags & PUBLIC_STATIC) === PUBLIC_STATIC;
  const isRelaxed = ({ flags, type }: Member): boolean =>
    (type === WITH_ARGUMENTS || type === "()V") && (flags & ACCESS.private) === 0;
  const classic = mains.find(isClassic);
  if (classic !== undefined) return lineage[0]?.members.includes(classic) ? "usual" : "unusual";
  if (mains.length > 0) return relaxed && mains.some(isRelaxed) ? "unusual" : "none";
  const isLibrary = (parent: string): boolean =>
    !/^javax?\//.test(parent) && !lineage.some((one) => one.name === parent);
  return lineage.some(({ parents }) => parents.some(isLibrary)) ? "unusual" : "none";
}

/** The class, and then those of its ancestors that are among `classes`. */
function lineageOf(name: string, classes: readonly ClassFile[]): ClassStructure[] {
  const file = classes.find((one) => one.name === name);
  if (file === undefined) return [];
  const structure = structureOf(new ConstantPool(file.bytes));
  const parents = structure.parents.map((parent) => fromPool(parent).replaceAll("/", "."));
  return [structure, ...parents.flatMap((parent) => lineageOf(parent, classes))];
}
