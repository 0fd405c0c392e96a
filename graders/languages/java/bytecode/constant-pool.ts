const UTF8 = 1;
const CLASS = 7;
const STRING = 8;
const FIELD = 9;
const METHOD = 10;
/** The bytes after its tag, for each kind of constant but UTF-8. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const [NEW, DUP, INVOKE_SPECIAL] = [0xbb, 0x59, 0xb7];
const [INVOKE_VIRTUAL, IF_TRUE, POP, PUSH_TRUE, NOP] = [0xb6, 0x9a, 0x57, 0x04, 0x00];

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

  /** A name, a class or a literal, in a form that does not depend on where it is in the pool. */
  valueAt(index: number): string {
    const constant = this.constant(index);
    if (constant[0] === CLASS || constant[0] === STRING) return this.text(constant, 1);
    return constant.toString("latin1", constant[0] === UTF8 ? 3 : 0);
  }

  /** Makes a call of a static method go to the one of the same name and type in another class. */
  redirect(memberIndex: number, owner: string): void {
    this.constant(memberIndex).writeUInt16BE(this.addClass(owner), 1);
  }

  /** Wherever `new` calls this constructor, which has no parameters, makes an object of the subclass instead. */
  construct(subclass: string, constructorIndex: number): void {
    const old = this.constant(constructorIndex);
    const type = this.addClass(subclass);
    const replacement = this.constants.push(Buffer.of(METHOD, ...short(type), ...old.subarray(3))) - 1;
    const code = (owner: number, method: number): Buffer =>
      Buffer.of(NEW, ...short(owner), DUP, INVOKE_SPECIAL, ...short(method));
    this.replaceCode(code(old.readUInt16BE(1), constructorIndex), code(type, replacement));
  }

  /** Wherever a branch tests this method, which has no parameters, takes it to be true. */
  assumeTrue(methodIndex: number): void {
    this.replaceCode(
      Buffer.of(INVOKE_VIRTUAL, ...short(methodIndex), IF_TRUE),
      Buffer.of(POP, PUSH_TRUE, NOP, IF_TRUE),
    );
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

  private replaceCode(old: Buffer, replacement: Buffer): void {
    for (let at = this.rest.indexOf(old); at >= 0; at = this.rest.indexOf(old, at + 1)) replacement.copy(this.rest, at);
  }

  private constant(index: number): Buffer {
    return this.constants[index] as Buffer;
  }

  private addClass(name: string): number {
    const text = this.constants.push(utf8(name)) - 1;
    return this.constants.push(Buffer.of(CLASS, ...short(text))) - 1;
  }

  private follow(constant: Buffer, offset: number): Buffer {
    return this.constant(constant.readUInt16BE(offset));
  }

  private text(constant: Buffer, offset: number): string {
    return this.follow(constant, offset).toString("latin1", 3);
  }
}

function utf8(text: string): Buffer {
  return Buffer.concat([Buffer.of(UTF8, ...short(text.length)), Buffer.from(text, "latin1")]);
}

function short(value: number): [number, number] {
  return [value >> 8, value & 0xff];
}
