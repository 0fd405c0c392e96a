const UTF8 = 1;
const CLASS = 7;
const STRING = 8;
const FIELD = 9;
const METHOD = 10;
const NAME_AND_TYPE = 12;
/** The bytes after its tag, for each kind of constant but UTF-8. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const [NEW, DUP, INVOKE_SPECIAL] = [0xbb, 0x59, 0xb7];

/** The constants of a class file, to read and to change. */
export class ConstantPool {
  private readonly head: Buffer;
  /** By index. The slots that the format leaves unused are empty. */
  private readonly constants: Buffer[] = [Buffer.alloc(0)];
  /** All that follows the constants. */
  readonly rest: Buffer;

  constructor(original: Buffer) {
    const bytes = Buffer.from(original);
    let at = 10;
    for (const count = bytes.readUInt16BE(8); this.constants.length < count; ) {
      const tag = bytes.readUInt8(at);
      const size = tag === UTF8 ? 2 + bytes.readUInt16BE(at + 1) : (SIZES[tag] as number);
      this.constants.push(bytes.subarray(at, at + 1 + size));
      if (tag !== UTF8 && size === 8) this.constants.push(Buffer.alloc(0));
      at += 1 + size;
    }
    this.head = bytes.subarray(0, 8);
    this.rest = bytes.subarray(at);
  }

  constant(index: number): Buffer {
    return this.constants[index] as Buffer;
  }

  /** Each field and method that the class uses, as `owner.name(descriptor)`. */
  members(): { index: number; text: string }[] {
    return this.constants.flatMap((constant, index) => {
      if (constant[0] !== FIELD && constant[0] !== METHOD && constant[0] !== METHOD + 1) return [];
      const [owner, typed] = [this.follow(constant, 1), this.follow(constant, 3)];
      return [{ index, text: `${this.text(owner, 1)}.${this.text(typed, 1)}${this.text(typed, 3)}` }];
    });
  }

  strings(): string[] {
    return this.constants.filter((constant) => constant[0] === STRING).map((constant) => this.text(constant, 1));
  }

  indexesOf(tag: number): number[] {
    return this.constants.flatMap((constant, index) => (constant[0] === tag ? [index] : []));
  }

  /** A name, a class or a literal, in a form that does not depend on where it is in the pool. */
  valueAt(index: number): string {
    const constant = this.constant(index);
    if (constant[0] === CLASS || constant[0] === STRING) return this.text(constant, 1);
    return constant.toString("latin1", constant[0] === UTF8 ? 3 : 0);
  }

  addClass(name: string): number {
    return this.add(CLASS, this.addText(name));
  }

  addText(text: string): number {
    return this.constants.push(utf8(text)) - 1;
  }

  addMember(owner: string, name: string, type: string, tag: number = type.startsWith("(") ? METHOD : FIELD): number {
    return this.add(tag, this.addClass(owner), this.add(NAME_AND_TYPE, this.addText(name), this.addText(type)));
  }

  /** A pool with no constants, for a new class of the same version. */
  blank(): ConstantPool {
    return new ConstantPool(Buffer.concat([this.head, Buffer.from(short(1))]));
  }

  /** Wherever `new` calls this constructor, which has no parameters, makes an object of the subclass instead. */
  construct(subclass: string, constructorIndex: number): void {
    const old = this.constant(constructorIndex);
    const type = this.addClass(subclass);
    const replacement = this.constants.push(Buffer.of(METHOD, ...short(type), ...old.subarray(3))) - 1;
    const code = (owner: number, method: number): Buffer =>
      Buffer.of(NEW, ...short(owner), DUP, INVOKE_SPECIAL, ...short(method));
    const pattern = code(old.readUInt16BE(1), constructorIndex);
    for (let at = this.rest.indexOf(pattern); at >= 0; at = this.rest.indexOf(pattern, at + 1)) {
      code(type, replacement).copy(this.rest, at);
    }
  }

  rename(from: string, to: string): void {
    this.constants.forEach((constant, index) => {
      if (constant[0] !== UTF8 || constant.length < from.length + 3) return;
      const text = constant.toString("latin1", 3);
      if (text.includes(from))
        this.constants[index] = utf8(text === from ? to : text.replaceAll(`L${from};`, `L${to};`));
    });
  }

  bytes(): Buffer {
    return Buffer.concat([this.head, Buffer.from(short(this.constants.length)), ...this.constants, this.rest]);
  }

  private add(tag: number, ...indexes: number[]): number {
    return this.constants.push(Buffer.of(tag, ...indexes.flatMap(short))) - 1;
  }

  follow(constant: Buffer, offset: number): Buffer {
    return this.constant(constant.readUInt16BE(offset));
  }

  text(constant: Buffer, offset: number): string {
    return this.follow(constant, offset).toString("latin1", 3);
  }
}

function utf8(text: string): Buffer {
  return Buffer.concat([Buffer.of(UTF8, ...short(text.length)), Buffer.from(text, "latin1")]);
}

export function short(value: number): [number, number] {
  return [value >> 8, value & 0xff];
}
