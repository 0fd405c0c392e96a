import type { ClassFile } from "./compiler.ts";

/** What running a class takes. */
export interface Needs {
  /** It reaches past the streams that a shared host replaces, or changes what the host cannot put back. */
  readonly ownJvm: boolean;
  /** It may read or write the work folder. */
  readonly folder: boolean;
  /** It asks whether input is ready. */
  readonly polls: boolean;
}

export interface Runnable extends ClassFile, Needs {}

const POLLS = /^java\/io\/\w+\.(ready|available)\(/;
const OWN_JVM = new RegExp(
  `^(${[
    "java/io/(FileDescriptor|File\\.deleteOnExit)",
    "java/lang/(Process|IO\\.|SecurityManager|management|Runtime\\.(?!getRuntime|exit|availableProc|\\w+Memory|gc))",
    "java/lang/(System\\.(inheritedChannel|load|setSecurityManager|getLogger)|Thread\\.(<init>|start|of))",
    "java/util/(Timer|logging|prefs|concurrent/(\\w*Executor|ForkJoin|CompletableFuture))",
    "\\S+\\.parallel(Stream)?\\(",
    "java/(awt/(?!Color|Point|Rectangle|Dimension|geom)|net/(?!URI)|nio/channels|security/Security|sql/Driver)",
    "javax/|sun/",
  ].join("|")})`,
);
const DEVICE = /^(\/dev\/(std|fd|tty)|\/proc\/self|CON(IN\$|OUT\$)?$)/;
const NO_FOLDER = new RegExp(
  `^(${[
    "java/lang/(?!reflect|ClassLoader|Module|Class\\.(getResource|forName|newInstance|getClassLoader)|invoke/MethodHandle)",
    "java/util/(?!Formatter|ResourceBundle|ServiceLoader|zip|jar|spi)",
    "java/(math|time|text|nio/charset)/",
    "java/io/(Print\\w+\\.(?!<init>)|Buffered|InputStream|OutputStream|String|ByteArray|Reader|Writer|\\w+Exception)",
    "(?!java|com/sun|jdk)",
  ].join("|")})`,
);

/** Staff reflect on the student's classes, not on the file system's. */
const REFLECTION = /^java\/lang\/(reflect|Class\.(forName|getClassLoader))/;

const UTF8 = 1;
const CLASS = 7;
const STRING = 8;
const METHOD = 10;
/** The bytes after its tag, for each kind of constant but UTF-8. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const [NEW, DUP, INVOKE_SPECIAL] = [0xbb, 0x59, 0xb7];

const REDIRECTS: Readonly<Record<string, string>> = {
  "java/lang/Math.random()D": "goldstar/Seeded",
  "java/lang/StrictMath.random()D": "goldstar/Seeded",
  "java/util/Collections.shuffle(Ljava/util/List;)V": "goldstar/Seeded",
  "java/lang/System.console()Ljava/io/Console;": "goldstar/Console",
};

/**
 * Reads from a class's constant pool what it needs, and links it to the host's seeded randomness and console.
 * A class that is not `trusted` is cut off from `goldstar.Probe`.
 */
export function makeRunnable({ name, bytes }: ClassFile, trusted: boolean): Runnable {
  const pool = new Pool(bytes);
  const members = pool.members();
  const uses = (pattern: RegExp): boolean => members.some(({ text }) => pattern.test(text));
  const polls = uses(POLLS);
  const ownJvm = polls || uses(OWN_JVM) || pool.strings().some((text) => DEVICE.test(text));
  const folder = !members.every(({ text }) => NO_FOLDER.test(text) || (trusted && REFLECTION.test(text)));

  for (const { index, text } of members) {
    if (Object.hasOwn(REDIRECTS, text)) pool.constant(index).writeUInt16BE(pool.addClass(REDIRECTS[text] as string), 1);
    if (text === "java/util/Random.<init>()V") pool.construct("goldstar/Seeded", index);
  }
  pool.rename("java/util/concurrent/ThreadLocalRandom", "goldstar/SeededLocal");
  pool.rename("java/io/Console", "goldstar/Console");
  if (!trusted) pool.rename("goldstar/Probe", "goldstar/OnlyForChecks");
  return { name, bytes: pool.bytes(), ownJvm, folder, polls };
}

class Pool {
  private readonly head: Buffer;
  /** By index. The slots that the format leaves unused are empty. */
  private readonly constants: Buffer[] = [Buffer.alloc(0)];
  private readonly rest: Buffer;

  constructor(original: Buffer) {
    const bytes = Buffer.from(original);
    let at = 10;
    while (this.constants.length < bytes.readUInt16BE(8)) {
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
      if (constant[0] !== METHOD - 1 && constant[0] !== METHOD && constant[0] !== METHOD + 1) return [];
      const [owner, typed] = [this.follow(constant, 1), this.follow(constant, 3)];
      return [{ index, text: `${this.text(owner, 1)}.${this.text(typed, 1)}${this.text(typed, 3)}` }];
    });
  }

  strings(): string[] {
    return this.constants.filter((constant) => constant[0] === STRING).map((constant) => this.text(constant, 1));
  }

  addClass(name: string): number {
    const nameIndex = this.constants.push(utf8(name)) - 1;
    return this.constants.push(Buffer.of(CLASS, ...short(nameIndex))) - 1;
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
