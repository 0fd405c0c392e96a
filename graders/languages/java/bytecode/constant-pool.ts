const UTF8 = 1;
const CLASS = 7;
const STRING = 8;
const FIELD = 9;
const METHOD = 10;
const INTERFACE_METHOD = 11;
const NAME_AND_TYPE = 12;
const METHOD_TYPE = 16;
/** The bytes after its tag, for each kind of constant but UTF-8. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

export interface MethodName {
  readonly owner: string;
  readonly name: string;
  readonly type: string;
  readonly inInterface?: boolean;
}

/** What an `invokedynamic` names. `bootstrap` is a row of the class's BootstrapMethods. */
export interface CallSite {
  readonly bootstrap: number;
  readonly name: string;
  readonly type: string;
}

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

  /** For a new class, of the same version as this one. */
  static emptyLike(classFile: Buffer): ConstantPool {
    return new ConstantPool(Buffer.of(...classFile.subarray(0, 8), ...short(1)));
  }

  /** Each field and method that the class uses, as `owner.name(descriptor)`. */
  members(): { index: number; text: string }[] {
    return this.constants.flatMap((constant, index) => {
      if (constant[0] !== FIELD && constant[0] !== METHOD && constant[0] !== INTERFACE_METHOD) return [];
      const [owner, typed] = [this.follow(constant, 1), this.follow(constant, 3)];
      return [{ index, text: `${this.text(owner, 1)}.${this.text(typed, 1)}${this.text(typed, 3)}` }];
    });
  }

  strings(): string[] {
    return this.constants.filter((constant) => constant[0] === STRING).map((constant) => this.text(constant, 1));
  }

  callSiteAt(index: number): CallSite {
    const constant = this.constant(index);
    const typed = this.follow(constant, 3);
    return { bootstrap: constant.readUInt16BE(1), name: this.text(typed, 1), type: this.text(typed, 3) };
  }

  /** The index of a member's class. */
  ownerOf(memberIndex: number): number {
    return this.constant(memberIndex).readUInt16BE(1);
  }

  handleAt(index: number): { kind: number; method: MethodName } {
    const handle = this.constant(index);
    const member = this.follow(handle, 2);
    const [owner, typed] = [this.text(this.follow(member, 1), 1), this.follow(member, 3)];
    const inInterface = member[0] === INTERFACE_METHOD;
    return {
      kind: handle.readUInt8(1),
      method: { owner, name: this.text(typed, 1), type: this.text(typed, 3), inInterface },
    };
  }

  /** A name, a class, a method's type or a literal, in a form that does not depend on where it is in the pool. */
  valueAt(index: number): string {
    const constant = this.constant(index);
    if ([CLASS, STRING, METHOD_TYPE].includes(constant[0] ?? 0)) return this.text(constant, 1);
    return constant.toString("latin1", constant[0] === UTF8 ? 3 : 0);
  }

  /** Makes a call of a static method go to the one of the same name and type in another class. */
  redirect(memberIndex: number, owner: string): void {
    this.constant(memberIndex).writeUInt16BE(this.addClass(owner), 1);
  }

  rename(from: string, to: string): void {
    this.constants.forEach((constant, index) => {
      if (constant[0] !== UTF8 || constant.length < from.length + 3) return;
      const text = constant.toString("latin1", 3);
      if (text.includes(from))
        this.constants[index] = utf8(text === from ? to : text.replaceAll(`L${from};`, `L${to};`));
    });
  }

  addText(text: string): number {
    return this.constants.push(utf8(text)) - 1;
  }

  addClass(name: string): number {
    return this.add(CLASS, this.addText(name));
  }

  addField(owner: string, name: string, type: string): number {
    return this.addMember(FIELD, owner, name, type);
  }

  addMethod({ owner, name, type, inInterface }: MethodName): number {
    return this.addMember(inInterface ? INTERFACE_METHOD : METHOD, owner, name, type);
  }

  bytes(): Buffer {
    return Buffer.concat([this.head, Buffer.from(short(this.constants.length)), ...this.constants, this.rest]);
  }

  private constant(index: number): Buffer {
    return this.constants[index] as Buffer;
  }

  private addMember(tag: number, owner: string, name: string, type: string): number {
    return this.add(tag, this.addClass(owner), this.add(NAME_AND_TYPE, this.addText(name), this.addText(type)));
  }

  private add(tag: number, ...indexes: readonly number[]): number {
    return this.constants.push(Buffer.of(tag, ...indexes.flatMap(short))) - 1;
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

export function short(value: number): [number, number] {
  return [value >> 8, value & 0xff];
}
