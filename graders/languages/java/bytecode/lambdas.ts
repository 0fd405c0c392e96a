import type { LoadableClass } from "./class-file.ts";
import { ACCESS, type ClassStructure, numbersIn, structureOf } from "./class-structure.ts";
import { ConstantPool, short } from "./constant-pool.ts";
import { type Lambda, lambdaClass, MAKE, parametersOf, resultOf } from "./lambda-class.ts";

export const LAMBDA = "$$Lambda$";

const INVOKE_DYNAMIC_CONSTANT = 18;
const [INVOKE_STATIC, INVOKE_DYNAMIC] = [0xb8, 0xba];
/** By a method handle's kind. */
const CALLS: Readonly<Record<number, Lambda["call"]>> = { 5: "virtual", 6: "static", 7: "virtual", 9: "interface" };

/**
 * A probe's class, and one for each of its lambdas. A JVM that makes those classes itself spends longer on that than
 * on most probes. A lambda that needs any conversion is left to the JVM.
 */
export function withLambdaClasses(probe: LoadableClass): LoadableClass[] {
  const pool = new ConstantPool(probe.bytes);
  const structure = structureOf(pool);
  const made = pool.indexesOf(INVOKE_DYNAMIC_CONSTANT).flatMap((index) => {
    // Other bytes could look like the instruction, but not if it is the only match.
    const instruction = Buffer.of(INVOKE_DYNAMIC, ...short(index), 0, 0);
    const at = pool.rest.indexOf(instruction);
    const lambda = at >= 0 && at === pool.rest.lastIndexOf(instruction) ? lambdaAt(index, pool, structure) : undefined;
    if (lambda === undefined) return [];
    const { target } = lambda;
    const body = structure.members.find(({ name }) => target.owner === structure.name && name === target.name);
    if (body !== undefined) pool.rest.writeUInt16BE(body.flags & ~ACCESS.private, body.at);
    const name = structure.name + LAMBDA + index;
    // The instruction's two zeros are left as no-ops.
    pool.rest.set([INVOKE_STATIC, ...short(pool.addMember(name, MAKE, lambda.factory))], at);
    return [{ ...probe, name: probe.name + LAMBDA + index, bytes: lambdaClass(name, lambda, pool.blank()) }];
  });
  return [{ ...probe, bytes: pool.bytes() }, ...made];
}

function lambdaAt(index: number, pool: ConstantPool, structure: ClassStructure): Lambda | undefined {
  const site = pool.constant(index);
  const [bootstrap = 0, erased = 0, handle = 0, exact = 0] = bootstrapsOf(structure)[site.readUInt16BE(1)] ?? [];
  const maker = targetOf(bootstrap, pool);
  if (maker.owner !== "java/lang/invoke/LambdaMetafactory" || maker.name !== "metafactory") return undefined;
  const call = CALLS[pool.constant(handle).readUInt8(1)];
  const target = targetOf(handle, pool);
  // Any other method of the probe, or of a class inside it, may be private.
  const isReachable =
    target.owner === structure.name ? target.name.startsWith("lambda$") : !target.owner.startsWith(structure.name);
  if (call === undefined || !isReachable) return undefined;

  const [name, factory] = [pool.text(pool.follow(site, 3), 1), pool.text(pool.follow(site, 3), 3)];
  const [type, exactType] = [pool.text(pool.constant(erased), 1), pool.text(pool.constant(exact), 1)];
  const given = [...parametersOf(factory), ...parametersOf(exactType)];
  const taken = [...(call === "static" ? [] : [`L${target.owner};`]), ...parametersOf(target.type)];
  const [result, wanted] = [resultOf(target.type), resultOf(exactType)];
  const fits = result === wanted || (wanted === "Ljava/lang/Object;" && result.length > 1);
  return fits && given.join() === taken.join() ? { factory, name, type, exactType, call, target } : undefined;
}

function targetOf(handle: number, pool: ConstantPool): Lambda["target"] {
  const method = pool.follow(pool.constant(handle), 2);
  const [owner, typed] = [pool.follow(method, 1), pool.follow(method, 3)];
  return { tag: method.readUInt8(), owner: pool.text(owner, 1), name: pool.text(typed, 1), type: pool.text(typed, 3) };
}

/** Each is a method handle and its arguments, as places in the pool. */
function bootstrapsOf({ attributes }: ClassStructure): number[][] {
  const [count = 0, ...numbers] = attributes.filter(({ name }) => name === "BootstrapMethods").flatMap(numbersIn);
  return Array.from({ length: count }, () => {
    const [handle = 0, length = 0] = numbers.splice(0, 2);
    return [handle, ...numbers.splice(0, length)];
  });
}
