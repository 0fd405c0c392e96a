import { ConstantPool } from "./constant-pool.ts";

export interface ClassFile {
  readonly name: string;
  readonly bytes: Buffer;
}

/** What running a class takes. */
export interface Needs {
  /** It reaches past the streams that a shared JVM replaces, or changes what the launcher cannot put back. */
  readonly ownJvm: boolean;
  /** It may read or write the work folder. */
  readonly folder: boolean;
  /** It asks whether input is ready. */
  readonly polls: boolean;
}

export interface LoadableClass extends ClassFile, Needs {}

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

const REDIRECTS: Readonly<Record<string, string>> = {
  "java/lang/Math.random()D": "goldstar/Seeded",
  "java/lang/StrictMath.random()D": "goldstar/Seeded",
  "java/util/Collections.shuffle(Ljava/util/List;)V": "goldstar/Seeded",
  "java/lang/System.console()Ljava/io/Console;": "goldstar/Console",
};

/**
 * Reads from a class's constant pool what it needs, and links it to the launcher's seeded randomness and console.
 * A class that is not `trusted` is cut off from `goldstar.Probe`.
 */
export function makeLoadable({ name, bytes }: ClassFile, trusted: boolean): LoadableClass {
  const pool = new ConstantPool(bytes);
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
