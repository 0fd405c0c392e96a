import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { isFile, isInside } from "../../files/disk.ts";
import { installCommand, notInstalled } from "../../toolchains/install.ts";
import { readableFolders, readablePrefix } from "../../toolchains/readable.ts";
import { ask, compareVersions, onPath, pastShim, pathsIn, readText, realPath } from "../../toolchains/search.ts";
import type { MissingTool, Tool, ToolRequest } from "../../toolchains/tool.ts";
import programs from "./programs.json" with { type: "json" };

/** For a JVM in a sandbox: few threads, no files of its own, and no warnings on stdout. */
export const SMALL_JVM = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable"];

/** For one that runs javac, where the optimising compiler costs more than it saves in a whole class. */
export const COMPILER_JVM = [...SMALL_JVM, "-XX:TieredStopAtLevel=1"];

/** For one that lives a second or two. It gains nothing from compiling what is seldom called, either. */
export const QUICK_JVM = [
  ...COMPILER_JVM,
  "-XX:Tier3InvocationThreshold=1000",
  "-XX:Tier3MinInvocationThreshold=500",
  "-XX:Tier3CompileThreshold=5000",
];

/** For javac as a student runs it. It runs no annotation processor, and keeps what it keeps by default for debugging. */
export const PLAIN_OPTIONS = ["-proc:none", "-g:source,lines"];

const EXE = process.platform === "win32" ? ".exe" : "";

interface Jdk {
  readonly home: string;
  readonly version: string;
}

/** All come from one JDK. The `path` of `junit5` is its standalone console jar. */
export async function findJavaTools({ names, version }: ToolRequest): Promise<(Tool | MissingTool)[]> {
  const jdk = await findJdk(version?.replace(/^1\./, ""));
  return names.map((name) => {
    if (name === "junit5") return findJunit();
    if ("problem" in jdk) return { ...jdk, name };
    return name === "ant" ? findAnt(jdkTool("java", jdk)) : jdkTool(name, jdk);
  });
}

async function findJdk(least: string | undefined): Promise<Jdk | Omit<MissingTool, "name">> {
  let tooOld: string | undefined;
  for await (const home of homes()) {
    const version = readText(join(home, "release"))
      .match(/^JAVA_VERSION="(?:1\.)?([^"]+)"/m)?.[1]
      ?.replace("_", ".");
    if (version === undefined || !isFile(join(home, "bin", `javac${EXE}`))) continue;
    if (least === undefined || compareVersions(version, least) >= 0) return { home, version };
    tooOld ??= version;
  }
  if (least !== undefined && tooOld !== undefined) {
    return { problem: `Java ${least} is needed, and ${tooOld} is installed`, fix: upgradeCommand(least) };
  }
  return {
    problem: "a Java Development Kit (java and javac) is not installed",
    fix: installCommand("java", programs.java),
  };
}

/** A system's default package may be the very one that is too old, so the version is named where it can be. */
function upgradeCommand(version: string): string {
  const packages = {
    "apt-get": `openjdk-${version}-jdk`,
    dnf: `java-${version}-openjdk-devel`,
    pacman: "jdk-openjdk",
    zypper: `java-${version}-openjdk-devel`,
    apk: `openjdk${version}`,
    brew: `--cask temurin@${version}`,
    winget: `EclipseAdoptium.Temurin.${version}.JDK`,
  };
  return installCommand("java", { packages });
}

async function* homes(): AsyncGenerator<string> {
  for (const linked of onPath("java")) {
    const java = realPath(await pastShim(linked));
    const home = dirname(dirname(java));
    if (isFile(join(home, "release"))) yield home;
    else {
      // macOS and Oracle's Windows installer put a stub on the PATH, and only the JVM knows where it leads.
      const told = (await ask(java, ["-XshowSettings:properties", "-version"]))?.match(/java\.home = (.+)/)?.[1];
      if (told !== undefined) yield realPath(told.trim());
    }
  }
  const { JAVA_HOME = "" } = process.env;
  if (isAbsolute(JAVA_HOME)) yield realPath(JAVA_HOME);
}

function jdkTool(name: string, { home, version }: Jdk): Tool {
  // Debian and Fedora keep a JDK's settings in /etc, behind links.
  const settings = realPath(join(home, "conf/security/java.security")).match(/^\/etc\/[^/]+/) ?? [];
  const path = join(home, "bin", name + EXE);
  const flags = name === "java" ? SMALL_JVM : QUICK_JVM.map((flag) => `-J${flag}`);
  return {
    name,
    path,
    start: [path, ...flags],
    version,
    readable: [...readableFolders(settings), ...jdkFolders(home)],
    binFolders: [join(home, "bin")],
    env: { JAVA_HOME: home },
  };
}

function jdkFolders(home: string): string[] {
  // conda's JDK is in lib/jvm, and links to the libraries of its environment.
  const prefix = readablePrefix(home.replace(/\/lib\/jvm$/, ""));
  const parts = readableFolders(["bin", "lib", "conf", "jmods", "release"].map((part) => join(home, part)));
  return [...prefix, ...parts.filter((part) => !prefix.some((folder) => isInside(part, folder)))];
}

function findAnt(jdk: Tool): Tool | MissingTool {
  const launchers = onPath("ant").map(realPath);
  const prefixes = launchers.map((path) => dirname(dirname(path)));
  const home = [...prefixes.flatMap((one) => [one, join(one, "libexec"), join(one, "share/ant")]), process.env.ANT_HOME]
    .filter((one) => one !== undefined && isAbsolute(one))
    .find((one) => isFile(join(one ?? "", "lib/ant-launcher.jar")));
  if (home === undefined) return notInstalled("ant", programs.ant);
  const notes = `${basename(realPath(join(home, "lib/ant.jar")))} ${basename(home)} ${readText(join(home, "lib/ant.pom"))}`;
  return {
    name: "ant",
    path: join(home, "bin", process.platform === "win32" ? "ant.bat" : "ant"),
    // What ant's own shell script and batch file come down to, without the dozen processes that they start.
    start: [
      jdk.path,
      ...QUICK_JVM,
      `-Dant.home=${home}`,
      `-Dant.library.dir=${join(home, "lib")}`,
      "-cp",
      join(home, "lib", "ant-launcher.jar"),
      "org.apache.tools.ant.launch.Launcher",
      "-nouserlib",
    ],
    version: notes.match(/1\.\d+\.\d+/)?.[0] ?? "unknown",
    readable: [...jdk.readable, ...readablePrefix(home)],
    binFolders: [...jdk.binFolders, join(home, "bin")],
    env: { ...jdk.env, ANT_HOME: home, ANT_OPTS: QUICK_JVM.join(" ") },
  };
}

function findJunit(): Tool | MissingTool {
  const name = "junit-platform-console-standalone";
  const jars = [
    ...(process.env.CLASSPATH ?? "").split(delimiter).filter((path) => isAbsolute(path)),
    ...["/usr/share/java", "/usr/share/java/junit5"].flatMap(pathsIn),
    ...pathsIn(join(homedir(), ".m2/repository/org/junit/platform", name)).flatMap(pathsIn),
  ].filter((path) => new RegExp(`${name}[-.\\d]*\\.jar$`).test(path) && isFile(path));
  const [jar] = jars;
  if (jar === undefined) return notInstalled("junit5", programs.junit5);
  const path = realPath(jar);
  // Platform 1.x is the launcher of JUnit 5.x. On Debian, only a link to the jar has the version in its name.
  const version =
    [path, ...jars.filter((other) => realPath(other) === path)]
      .map((one) => basename(one))
      .join(" ")
      .match(/\d+(\.\d+)+/)?.[0]
      ?.replace(/^1\./, "5.") ?? "unknown";
  return { name: "junit5", path, version, readable: readableFolders([path]), binFolders: [] };
}
