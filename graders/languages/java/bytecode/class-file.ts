import type { Tree } from "../../../model/data.ts";
import { fromPool, numbersIn, structureOf } from "./class-structure.ts";
import { ConstantPool } from "./constant-pool.ts";
import { assumeTrue, constructInstead } from "./instructions.ts";

export interface ClassFile {
  readonly name: string;
  readonly bytes: Buffer;
}

/** What running a class takes. */
export interface Needs {
  /** It could tell that it is in a shared JVM, or changes what that JVM cannot put back. */
  readonly ownJvm: boolean;
  /** It may read or write the work folder. */
  readonly folder: boolean;
  /** It asks whether input is ready, or fills a buffer of its own. */
  readonly readsAhead: boolean;
  /** It gets a console, where plain Java has none. */
  readonly console: boolean;
  /** It makes a hash table whose order depends on all that the JVM did before. HashOrder.java finds that out. */
  readonly hashOrdered?: boolean;
}

export interface LoadableClass extends ClassFile, Needs, Pick<Linking, "trusted"> {}

/** What a class is linked to. */
export interface Linking {
  /** Only staff code may call `goldstar.Probe`. */
  readonly trusted: boolean;
  /** The launcher's random numbers, in place of the JDK's. */
  readonly seeded: boolean;
  /** The launcher's console. */
  readonly console: boolean;
}

const anyOf = (...patterns: readonly string[]): RegExp => new RegExp(`^(${patterns.join("|")})`);

const POLLS = /^java\/io\/\w+\.(ready|available)\(/;
const FILLS_BUFFER = /^java\/io\/\w+\.read\(\[/;
/** The JDK outside its packages for plain computing, and the few parts of those that reach further. */
const OWN_JVM = anyOf(
  "(javax|jdk|sun|com/sun)/",
  "java/(?!(lang|util|io|nio|math|time|text)/|awt/(Color|Point|Rectangle|Dimension|geom)|net/URI|security/SecureRandom)",
  "java/io/(FileDescriptor|File\\.deleteOnExit)",
  "java/nio/channels",
  "java/lang/(Process|IO\\.|SecurityManager|management|foreign|ref/Cleaner|StackWalker|Thread(?!\\.sleep|Local))",
  "java/lang/Runtime\\.(?!getRuntime|exit|availableProc|\\w+Memory|version)",
  "java/lang/System\\.(inheritedChannel|load|setSecurityManager|getLogger|gc|runFinalization)",
  "java/util/(Timer|logging|prefs|concurrent/(\\w*Executor|ForkJoin|Recursive|CompletableFuture|Submission|Structured))",
  "\\S+\\.(parallel\\w*\\(|getStackTrace\\(|printStackTrace\\(L)",
);
/** A shared JVM loads classes from memory, and not through the system's class loader. */
const LOADS = anyOf(
  "java/lang/(ClassLoader|Module|Package|Class\\.get(Resource|ClassLoader|ProtectionDomain|Module|Package\\())",
  "java/util/(ServiceLoader|ResourceBundle)",
);
/** Strings that name the real streams, or how the JVM was started. */
const OWN_PROCESS = /^(\/dev\/(std|fd|tty)|\/proc\/self|CON(IN\$|OUT\$)?$|java\.class\.path$|sun\.java\.command$)/;
const NO_FOLDER = anyOf(
  "java/lang/(?!reflect|ClassLoader|Module|Class\\.(getResource|forName|newInstance|getClassLoader)|invoke/MethodHandle)",
  "java/util/(?!Formatter|ResourceBundle|ServiceLoader|zip|jar|spi)",
  "java/(math|time|text|nio/charset)/",
  "java/io/(Print\\w+\\.(?!<init>)|Buffered|InputStream|OutputStream|String|ByteArray|Reader|Writer|\\w+Exception)",
  "(?!java|com/sun|jdk)",
);

/** Staff reflect on the student's classes, not on the file system's. */
const REFLECTION = /^java\/lang\/(reflect|invoke\/MethodHandles|Class\.(forName|getClassLoader))/;

const RANDOM = /^java\/(lang\/(Strict)?Math\.random\(|util\/Collections\.shuffle\(Ljava\/util\/List;\))/;
const CONSOLE = /^java\/lang\/System\.console\(/;
const ASKS_FOR_ASSERTS = /^java\/lang\/Class\.desiredAssertionStatus\(/;
/** In a probe or a test, a skipped `assert` would pass any code. The -ea flag would turn on the program's own too. */
const CHECKS_CODE = ["GoldstarProbe_", "org/junit/", "junit/framework/"];

/** Reads from a class's constant pool what it needs, and links it to the launcher. */
export function makeLoadable({ name, bytes }: ClassFile, { trusted, seeded, console }: Linking): LoadableClass {
  const pool = new ConstantPool(bytes);
  const members = pool.members().filter(({ text }) => !(trusted && REFLECTION.test(text)));
  const using = (pattern: RegExp): number[] => members.flatMap(({ index, text }) => (pattern.test(text) ? index : []));
  const uses = (...patterns: readonly RegExp[]): boolean => patterns.some((pattern) => using(pattern).length > 0);
  const needs: Needs = {
    ownJvm: uses(POLLS, OWN_JVM, LOADS) || pool.strings().some((text) => OWN_PROCESS.test(text)),
    folder: !members.every(({ text }) => NO_FOLDER.test(text)),
    readsAhead: uses(POLLS, FILLS_BUFFER),
    console: console && uses(CONSOLE),
  };

  if (seeded) {
    for (const index of using(RANDOM)) pool.redirect(index, "goldstar/Seeded");
    for (const index of using(/^java\/util\/Random\.<init>\(\)/)) constructInstead(pool, index, "goldstar/Seeded");
    pool.rename("java/util/concurrent/ThreadLocalRandom", "goldstar/SeededLocal");
  }
  if (console) {
    for (const index of using(CONSOLE)) pool.redirect(index, "goldstar/Console");
    pool.rename("java/io/Console", "goldstar/Console");
  }
  if (CHECKS_CODE.some((name) => bytes.includes(name))) {
    for (const index of using(ASKS_FOR_ASSERTS)) assumeTrue(pool, index);
  }
  if (!trusted) pool.rename("goldstar/Probe", "goldstar/OnlyForChecks");
  return { name, bytes: pool.bytes(), trusted, ...needs };
}

/** The class's package as a path, and the name of the file that it was compiled from. */
export function sourcePathOf({ name, bytes }: ClassFile): string {
  const pool = new ConstantPool(bytes);
  const [index] = structureOf(pool)
    .attributes.filter((one) => one.name === "SourceFile")
    .flatMap(numbersIn);
  const file = index === undefined ? "" : fromPool(pool.valueAt(index));
  return name.slice(0, name.lastIndexOf(".") + 1).replaceAll(".", "/") + file;
}

/** Where class files are laid in a launch's `support`. */
export const CLASSES_FOLDER = "classes";

export function classFiles(classes: readonly ClassFile[]): Tree {
  return new Map(classes.map(({ name, bytes }) => [`${CLASSES_FOLDER}/${name.replaceAll(".", "/")}.class`, bytes]));
}
