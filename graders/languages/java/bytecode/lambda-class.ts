import { ACCESS } from "./class-structure.ts";
import { type ConstantPool, short } from "./constant-pool.ts";

/** Types are descriptors, such as `(I)Ljava/lang/String;`. */
export interface Lambda {
  /** From what it captures to its interface. */
  readonly factory: string;
  /** The interface's method. */
  readonly name: string;
  readonly type: string;
  /** With the interface's type arguments filled in. */
  readonly exactType: string;
  /** What it calls, with what it captured and then its arguments. `tag` is the kind of constant that names it. */
  readonly target: { readonly tag: number; readonly owner: string; readonly name: string; readonly type: string };
  readonly call: "static" | "virtual" | "interface";
}

/** The static method that makes one. No interface has a method of this name. */
export const MAKE = "goldstar$make";

const OBJECT = "java/lang/Object";
const [LOAD, LOAD_THIS, DUP, RETURN, GET_FIELD, PUT_FIELD, NEW, CAST] = [
  0x15, 0x2a, 0x59, 0xac, 0xb4, 0xb5, 0xbb, 0xc0,
];
const INVOKE = { virtual: 0xb6, special: 0xb7, static: 0xb8, interface: 0xb9 };
/** What a type adds to the load and return instructions of `int`. */
const KINDS: Readonly<Record<string, number>> = { J: 1, F: 2, D: 3, L: 4, "[": 4, V: 5 };

/** The class that the JVM would make, written into an empty pool. Its code has no branch, so it needs no frames. */
export function lambdaClass(
  self: string,
  { factory, name, type, exactType, target, call }: Lambda,
  pool: ConstantPool,
): Buffer {
  const [captured, parameters, exact] = [parametersOf(factory), parametersOf(type), parametersOf(exactType)];
  const slots = slotsOf([...captured, ...parameters]);
  const field = (index: number): number[] => short(pool.addMember(self, `arg$${index + 1}`, captured[index] ?? ""));
  const construct = (owner: string): number[] => [INVOKE.special, ...short(pool.addMember(owner, "<init>", "()V"))];
  const member = (flags: number, named: string, typed: string, attributes: number[][]): number[] => [
    ...[flags, pool.addText(named), pool.addText(typed)].flatMap(short),
    ...counted(attributes),
  ];
  const method = (flags: number, named: string, typed: string, steps: number[]): number[] => {
    const code = [...steps, RETURN + kindOf(resultOf(typed))];
    const body = [...short(slots + 2), ...short(slots + 1), ...sized(code), ...counted([]), ...counted([])];
    return member(flags, named, typed, [[...short(pool.addText("Code")), ...sized(body)]]);
  };

  const make = [
    ...[NEW, ...short(pool.addClass(self)), DUP, ...construct(self)],
    ...captured.flatMap((_, index) => [DUP, ...load(captured, index, 0), PUT_FIELD, ...field(index)]),
  ];
  const forward = [
    ...captured.flatMap((_, index) => [LOAD_THIS, GET_FIELD, ...field(index)]),
    ...exact.flatMap((one, index) => [
      ...load(parameters, index, 1),
      ...(one === parameters[index] ? [] : [CAST, ...short(pool.addClass(classNameOf(one)))]),
    ]),
    ...[INVOKE[call], ...short(pool.addMember(target.owner, target.name, target.type, target.tag))],
    ...(call === "interface" ? [slots, 0] : []),
  ];
  const rest = [
    ...[ACCESS.final | ACCESS.synthetic, pool.addClass(self), pool.addClass(OBJECT)].flatMap(short),
    ...counted([short(pool.addClass(classNameOf(resultOf(factory))))]),
    ...counted(captured.map((one, index) => member(ACCESS.private, `arg$${index + 1}`, one, []))),
    ...counted([
      method(ACCESS.private, "<init>", "()V", [LOAD_THIS, ...construct(OBJECT)]),
      method(ACCESS.static, MAKE, factory, make),
      method(ACCESS.public, name, type, forward),
    ]),
    ...counted([]),
  ];
  return Buffer.concat([pool.bytes(), Buffer.from(rest)]);
}

export function parametersOf(type: string): string[] {
  return type.slice(1, type.indexOf(")")).match(/\[*(L[^;]+;|.)/g) ?? [];
}

export function resultOf(type: string): string {
  return type.slice(type.indexOf(")") + 1);
}

function load(types: readonly string[], index: number, firstSlot: number): number[] {
  return [LOAD + kindOf(types[index] ?? ""), firstSlot + slotsOf(types.slice(0, index))];
}

function kindOf(type: string): number {
  return KINDS[type.charAt(0)] ?? 0;
}

function slotsOf(types: readonly string[]): number {
  return types.reduce((sum, type) => sum + (type === "J" || type === "D" ? 2 : 1), 0);
}

function classNameOf(type: string): string {
  return type.startsWith("L") ? type.slice(1, -1) : type;
}

function counted(items: readonly number[][]): number[] {
  return [...short(items.length), ...items.flat()];
}

function sized(bytes: readonly number[]): number[] {
  return [0, 0, ...short(bytes.length), ...bytes];
}
