import { ACCESS } from "./class-structure.ts";
import { ConstantPool, type MethodName, short } from "./constant-pool.ts";
import { OPCODE } from "./instructions.ts";

/** Types are the JVM's descriptors of methods, such as `(I)Ljava/lang/Object;`. */
export interface Lambda {
  /** Of its class. */
  readonly name: string;
  /** From what it captures, to its interface. */
  readonly factory: string;
  /** The interface's one method: its name, its type, and its type with the type arguments filled in. */
  readonly method: string;
  readonly erased: string;
  readonly typed: string;
  readonly call: "virtual" | "static" | "interface";
  readonly target: MethodName;
}

/** The static method that takes what a lambda captures, and makes it. */
export const MAKE = "goldstar$make";

const OBJECT = "java/lang/Object";

/** No value has to be boxed or widened on its way to the target or back, and no argument is a receiver that may be null. */
export function needsOnlyCasts({ factory, erased, typed, call, target }: Lambda): boolean {
  const fits = (from = "", to = ""): boolean => from === to || (isReference(from) && isReference(to));
  const given = [...parametersOf(factory), ...parametersOf(typed)];
  const taken = [...(call === "static" ? [] : [`L${target.owner};`]), ...parametersOf(target.type)];
  return (
    (call === "static" || parametersOf(factory).length > 0) &&
    given.every((type, at) => fits(type, taken[at])) &&
    (resultOf(erased) === "V" || fits(resultOf(target.type), resultOf(erased)))
  );
}

/** What LambdaMetafactory would make. It has the version of the `host` class file, and no branches to describe. */
export function lambdaClass({ name, factory, method, erased, typed, call, target }: Lambda, host: Buffer): Buffer {
  const pool = ConstantPool.emptyLike(host);
  const captured = parametersOf(factory);
  const creation = `(${captured.join("")})V`;
  const self = load(`L${name};`, 0);
  const field = (opcode: number, at: number): number[] => [
    opcode,
    ...short(pool.addField(name, fieldName(at), captured[at] as string)),
  ];
  const invoke = (opcode: number, called: MethodName): number[] => [opcode, ...short(pool.addMethod(called))];
  const cast = (from: string | undefined, to: string): number[] =>
    from === to || !isReference(to) ? [] : [OPCODE.checkCast, ...short(pool.addClass(classOf(to)))];
  const header = (flags: number, title: string, type: string): number[] =>
    [flags, pool.addText(title), pool.addText(type)].flatMap(short);
  const room = 2 + slotsOf([...captured, ...parametersOf(erased)]);
  const methodOf = (flags: number, title: string, type: string, ...parts: readonly number[][]): number[] => {
    const code = parts.flat();
    const body = [...short(room), ...short(room), ...long(code.length), ...code, ...short(0), ...short(0)];
    return [...header(flags, title, type), ...short(1), ...short(pool.addText("Code")), ...long(body.length), ...body];
  };

  const face = resultOf(factory);
  const create = [
    ...[OPCODE.new, ...short(pool.addClass(name)), OPCODE.dup, ...loads(captured, 0).flat()],
    ...invoke(OPCODE.special, { owner: name, name: "<init>", type: creation }),
  ];
  // A lambda that captures nothing is the same object each time, which a list of listeners can tell.
  const isConstant = captured.length === 0;
  const only = (opcode: number): number[] => [opcode, ...short(pool.addField(name, "only", face))];
  const fields = (
    isConstant
      ? [header(ACCESS.static, "only", face)]
      : captured.map((type, at) => header(ACCESS.final, fieldName(at), type))
  ).map((start) => [...start, ...short(0)]);
  const methods = [
    methodOf(
      ACCESS.private,
      "<init>",
      creation,
      [...self, ...invoke(OPCODE.special, { owner: OBJECT, name: "<init>", type: "()V" })],
      ...loads(captured, 1).map((value, at) => [...self, ...value, ...field(OPCODE.putField, at)]),
      [OPCODE.returnVoid],
    ),
    methodOf(ACCESS.static, MAKE, factory, isConstant ? only(OPCODE.getStatic) : create, leave(face)),
    ...(isConstant ? [methodOf(ACCESS.static, "<clinit>", "()V", create, only(OPCODE.putStatic), leave("V"))] : []),
    methodOf(
      ACCESS.public,
      method,
      erased,
      ...captured.map((_, at) => [...self, ...field(OPCODE.getField, at)]),
      ...loads(parametersOf(erased), 1).map((value, at) => [
        ...value,
        ...cast(parametersOf(erased)[at], parametersOf(typed)[at] as string),
      ]),
      invoke(OPCODE[call], target),
      call === "interface" ? [1 + slotsOf(parametersOf(target.type)), 0] : [],
      cast(resultOf(target.type), resultOf(erased)),
      leave(resultOf(erased)),
    ),
  ];
  const classAt = (type: string): number[] => short(pool.addClass(type));
  const lists = [[classAt(classOf(face))], fields, methods, []];
  const rest = [
    ...[...short(ACCESS.final | ACCESS.synthetic), ...classAt(name), ...classAt(OBJECT)],
    ...lists.flatMap((items) => [...short(items.length), ...items.flat()]),
  ];
  return Buffer.concat([pool.bytes(), Buffer.from(rest)]);
}

/** As the JVM names it, since a probe can show an object that holds a lambda. */
function fieldName(index: number): string {
  return `arg$${index + 1}`;
}

function parametersOf(method: string): string[] {
  return [...(method.slice(1, method.lastIndexOf(")")).match(/\[*(L[^;]+;|.)/g) ?? [])];
}

function resultOf(method: string): string {
  return method.slice(method.lastIndexOf(")") + 1);
}

function isReference(type: string): boolean {
  return type.length > 1;
}

function classOf(type: string): string {
  return type.startsWith("L") ? type.slice(1, -1) : type;
}

function slotsOf(types: readonly string[]): number {
  return types.length + types.filter((type) => type === "J" || type === "D").length;
}

/** Instructions come in fives: for int and all that is smaller, long, float, double and references. */
function variantFor(type: string): number {
  return isReference(type) ? 4 : "JFD".indexOf(type) + 1;
}

function load(type: string, slot: number): number[] {
  return [OPCODE.load + variantFor(type), slot];
}

function loads(types: readonly string[], firstSlot: number): number[][] {
  return types.map((type, at) => load(type, firstSlot + slotsOf(types.slice(0, at))));
}

function leave(type: string): number[] {
  return [type === "V" ? OPCODE.returnVoid : OPCODE.return + variantFor(type)];
}

function long(value: number): number[] {
  return [...short(value >> 16), ...short(value & 0xffff)];
}
