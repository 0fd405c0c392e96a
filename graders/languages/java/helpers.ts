import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { trustedFolder } from "../../files/cache.ts";
import { isFile, readStaffTree, writeTree } from "../../files/disk.ts";
import { hashData, hashTree } from "../../files/hash.ts";
import { assetPath } from "../../files/installation.ts";
import type { Tree } from "../../model/data.ts";
import { GraderError, messageOf } from "../../model/errors.ts";
import type { Tool } from "../language.ts";
import { QUICK_JVM } from "./jdk.ts";

const PROGRAMS = ["launcher", "compiler"] as const;
export type HelperProgram = (typeof PROGRAMS)[number];

/** Goldstar's own Java programs, compiled for one JDK. */
export interface Helpers {
  readonly folder: string;
  readonly jar: string;
  /** Start-up archives. A JVM that cannot use one starts without it. */
  readonly archives: Readonly<Record<HelperProgram, string>>;
  /** Set where no cache could be trusted: a folder to remove after use. */
  readonly temporary?: string;
}

const TRAINERS: Readonly<Record<HelperProgram, string>> = {
  launcher: "goldstar.LauncherTraining",
  compiler: "goldstar.CompilerTraining",
};
const MANIFEST = ["META-INF/MANIFEST.MF", Buffer.from("Premain-Class: goldstar.OwnJvm\n")] as const;
/** An archive is tied to its jar's date and size, so racing processes must make the very same jar. */
const JAR_DATE = new Date(Date.UTC(2020, 0, 2));

/** Compiled on first use, and kept in the temporary folder, where a sandbox's unprivileged user can read them. */
export async function loadHelpers(java: Tool, javac: Tool, parent: string = tmpdir()): Promise<Helpers> {
  const sources = readSources();
  const cache = trustedFolder(join(parent, `goldstar-java-${process.getuid?.() ?? "cache"}`));
  const root = cache ?? fs.mkdtempSync(join(parent, "goldstar-java-"));
  const key = hashData([hashTree(sources), java.path, java.version, fs.statSync(java.path).mtimeMs]);
  const folder = join(fs.realpathSync(root), key.slice(0, 16));
  const helpers: Helpers = {
    folder,
    jar: join(folder, "helpers.jar"),
    archives: { launcher: join(folder, "launcher.jsa"), compiler: join(folder, "compiler.jsa") },
    ...(cache === undefined && { temporary: root }),
  };
  if (isFile(helpers.jar)) return helpers;
  fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
  for (const path of [root, folder]) fs.chmodSync(path, 0o755);
  await inScratch(folder, (scratch) => makeJar(javac, scratch, [...sources.keys()], helpers.jar));
  return helpers;
}

/** Archives take longer to make than they save on one submission, so they are made only on request. */
export async function makeArchives(java: Tool, helpers: Helpers): Promise<void> {
  const lacking = PROGRAMS.filter((program) => !isFile(helpers.archives[program]));
  if (lacking.length === 0) return;
  await inScratch(helpers.folder, (scratch) =>
    Promise.all(lacking.map((program) => makeArchive(java, scratch, helpers, program))),
  );
}

function readSources(): Tree {
  return new Map(PROGRAMS.flatMap((program) => [...readStaffTree(assetPath(`languages/java/${program}`))]));
}

async function inScratch(folder: string, action: (scratch: string) => Promise<unknown>): Promise<void> {
  const scratch = fs.mkdtempSync(join(folder, "building-"));
  try {
    writeTree(scratch, readSources());
    await action(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

async function makeJar(javac: Tool, scratch: string, names: readonly string[], jar: string): Promise<void> {
  const flags = [...QUICK_JVM.map((flag) => `-J${flag}`), "-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8"];
  try {
    await run(javac, scratch, [...flags, "-cp", ".", "-d", "classes", ...names]);
  } catch (error) {
    throw new GraderError(
      `${javac.path} could not compile Goldstar's Java programs, which need JDK 11 or later. ${messageOf(error)}`,
    );
  }
  const { ZipFile } = (await import("yazl")).default;
  const { buffer } = await import("node:stream/consumers");
  const zip = new ZipFile();
  for (const [path, bytes] of [MANIFEST, ...readStaffTree(join(scratch, "classes"))]) {
    zip.addBuffer(Buffer.from(bytes), path, { mtime: JAR_DATE, compress: false });
  }
  zip.end();
  const partial = join(scratch, "helpers.jar");
  fs.writeFileSync(partial, await buffer(zip.outputStream));
  fs.utimesSync(partial, JAR_DATE, JAR_DATE);
  publish(partial, jar);
}

/** An archive only saves time. Where the JDK cannot make one, an empty file records that it was tried. */
async function makeArchive(java: Tool, scratch: string, helpers: Helpers, program: HelperProgram): Promise<void> {
  const [list, partial] = [`${program}.list`, join(scratch, `${program}.jsa`)];
  const samples = program === "compiler" ? ["LauncherTraining", "Canonical", "Events", "Input", "Loader", "Probe"] : [];
  try {
    const training = [`-XX:DumpLoadedClassList=${list}`, "-Xshare:off", "-cp", helpers.jar, TRAINERS[program]];
    await run(java, scratch, [...QUICK_JVM, ...training, ...samples.map((name) => `${name}.java`)]);
    const dumping = ["-Xshare:dump", `-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${partial}`];
    await run(java, scratch, ["-Xmx256m", "-Xlog:disable", ...dumping, "-cp", helpers.jar]);
  } catch {
    fs.rmSync(partial, { force: true });
    fs.writeFileSync(partial, "");
  }
  publish(partial, helpers.archives[program]);
}

function publish(partial: string, path: string): void {
  fs.chmodSync(partial, 0o644);
  try {
    fs.renameSync(partial, path);
  } catch (error) {
    // Windows refuses when another process got there first, and is using the file.
    if (!isFile(path)) throw error;
  }
}

/** This runs once for each JDK, so execa is loaded here and not at every start. */
async function run(tool: Tool, cwd: string, args: readonly string[]): Promise<unknown> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/JAVA.*_OPTIONS|CLASSPATH/.test(name)),
  );
  const { execa } = await import("execa");
  return execa(tool.path, args, { cwd, env, extendEnv: false, stdin: "ignore" });
}
