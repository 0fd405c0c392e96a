import type { ClassFile } from "./class-file.ts";
import { ACCESS, type ClassStructure, fromPool, numbersIn, structureOf } from "./class-structure.ts";
import { ConstantPool, type MethodName, short } from "./constant-pool.ts";
import { instructionsIn, OPCODE } from "./instructions.ts";
import { type Lambda, lambdaClass, MAKE, needsOnlyCasts } from "./lambda-class.ts";

const METAFACTORY = "java/lang/invoke/LambdaMetafactory.metafactory";
/** By the kind of method handle. Before version 15, javac reaches the body of a lambda with the kind 7. */
const CALLS: Readonly<Record<number, Lambda["call"]>> = { 5: "virtual", 6: "static", 7: "virtual", 9: "interface" };

/** Each lambda adds six constants, and a class has room for 65,535. */
const LARGEST_CLASS = 32 * 1024;

const rewritten = new WeakMap<ClassFile, readonly ClassFile[]>();

/**
 * This class, and a class for each of its lambdas. The JVM would make those as it meets them, which takes a third of a
 * short check. A lambda that needs more than casts and one call is left to the JVM.
 */
export function withLambdaClasses(file: ClassFile): readonly ClassFile[] {
  const classes = rewritten.get(file) ?? rewrite(file);
  rewritten.set(file, classes);
  return classes;
}

function rewrite(file: ClassFile): readonly ClassFile[] {
  const pool = new ConstantPool(file.bytes);
  const host = structureOf(pool);
  const bootstraps = bootstrapsOf(host);
  if (bootstraps.length === 0 || file.bytes.length > LARGEST_CLASS) return [file];
  // As in the JVM, each instruction has a class of its own, though two may name the same constant.
  const made = instructionsIn(pool, OPCODE.dynamic).flatMap((code, index) => {
    const { bootstrap, name: method, type: factory } = pool.callSiteAt(code.readUInt16BE(1));
    const [maker = 0, erased = 0, body = 0, typed = 0] = bootstraps[bootstrap] ?? [];
    const { owner, name } = pool.handleAt(maker).method;
    if (`${owner}.${name}` !== METAFACTORY) return [];
    const { kind, method: target } = pool.handleAt(body);
    const call = CALLS[kind];
    if (call === undefined || !isReachable(target, call, host)) return [];
    const types = { factory, erased: pool.valueAt(erased), typed: pool.valueAt(typed) };
    const lambda = { name: `${host.name}$$Lambda$${index}`, method, ...types, call, target };
    if (!needsOnlyCasts(lambda)) return [];
    const own = host.members.find((one) => target.owner === host.name && one.name === target.name);
    if (own !== undefined) pool.rest.writeUInt16BE(own.flags & ~ACCESS.private, own.offset);
    const make = pool.addMethod({ owner: lambda.name, name: MAKE, type: factory });
    code.set([OPCODE.static, ...short(make), OPCODE.nop, OPCODE.nop]);
    return { name: fromPool(lambda.name).replaceAll("/", "."), bytes: lambdaClass(lambda, file.bytes) };
  });
  return made.length === 0 ? [file] : [{ name: file.name, bytes: pool.bytes() }, ...made];
}

/** Each is the place in the pool of a bootstrap method, and then those of its arguments. */
function bootstrapsOf({ attributes }: ClassStructure): number[][] {
  const [count = 0, ...numbers] = attributes.filter(({ name }) => name === "BootstrapMethods").flatMap(numbersIn);
  return Array.from({ length: count }, () => {
    const [method = 0, size = 0] = numbers.splice(0, 2);
    return [method, ...numbers.splice(0, size)];
  });
}

/**
 * A method of the host's own source may be private. Only a lambda's body is opened to the package, and only where no
 * subclass could then override it.
 */
function isReachable({ owner, name }: MethodName, call: Lambda["call"], host: ClassStructure): boolean {
  const outermost = (type: string): string | undefined => type.split("$")[0];
  if (outermost(owner) !== outermost(host.name)) return true;
  const isBody = owner === host.name && name.startsWith("lambda$") && !(host.flags & ACCESS.interface);
  return isBody && (call === "static" || (host.flags & ACCESS.final) !== 0);
}
