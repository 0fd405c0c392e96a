import type { MissingTool } from "../language.ts";
import { onPath } from "./search.ts";

type Manager = "apt-get" | "dnf" | "pacman" | "apk" | "brew" | "winget";

const INSTALL: Readonly<Record<Manager, string>> = {
  "apt-get": "sudo apt-get install",
  dnf: "sudo dnf install",
  pacman: "sudo pacman -S",
  apk: "sudo apk add",
  brew: "brew install",
  winget: "winget install",
};

const JDK = {
  "apt-get": "default-jdk",
  dnf: "java-latest-openjdk-devel",
  pacman: "jdk-openjdk",
  apk: "openjdk21",
  brew: "--cask temurin",
  winget: "EclipseAdoptium.Temurin.21.JDK",
};
const PYTHON = { "apt-get": "python3", pacman: "python", brew: "python", winget: "Python.Python.3.13" };
const GCC = { "apt-get": "build-essential", apk: "build-base", winget: "BrechtSanders.WinLibs.POSIX.UCRT" };

/** Only where the package's name is not the tool's. */
const PACKAGES: Readonly<Record<string, Partial<Record<Manager, string>>>> = {
  java: JDK,
  javac: JDK,
  python: PYTHON,
  python3: PYTHON,
  cc: { ...GCC, dnf: "gcc", pacman: "gcc" },
  gcc: GCC,
  ruby: { winget: "RubyInstallerTeam.Ruby.3.3" },
  make: { winget: "ezwinports.make" },
  ant: { apk: "apache-ant" },
  node: { "apt-get": "nodejs", dnf: "nodejs", pacman: "nodejs", apk: "nodejs", winget: "OpenJS.NodeJS.LTS" },
};

const JUNIT_BY_MAVEN = "mvn dependency:get -Dartifact=org.junit.platform:junit-platform-console-standalone:1.10.2";

export function notInstalled(name: string): MissingTool {
  return { name, problem: `${name} is not installed`, fix: installCommand(name) };
}

export function installCommand(name: string, platform: NodeJS.Platform = process.platform): string {
  const manager = managerOf(platform);
  if (name === "junit5" && manager !== "apt-get" && manager !== "dnf") return JUNIT_BY_MAVEN;
  if (platform === "darwin" && ["cc", "gcc", "clang", "make"].includes(name)) return "xcode-select --install";
  if (platform === "win32" && name === "ant") return "choco install ant";
  return `${INSTALL[manager]} ${PACKAGES[name]?.[manager] ?? name}`;
}

export function aptPackage(name: string): string {
  return PACKAGES[name]?.["apt-get"] ?? name;
}

/** A system's default package may be the very one that is too old, so the version is named where it can be. */
export function upgradeCommand(name: string, version: string): string {
  const manager = managerOf(process.platform);
  if (name === "ruby") return `rbenv install ${version}`;
  if (name === "python3") return manager === "brew" ? `brew install python@${version}` : `pyenv install ${version}`;
  const jdk = {
    "apt-get": `openjdk-${version}-jdk`,
    dnf: `java-${version}-openjdk-devel`,
    pacman: "jdk-openjdk",
    apk: `openjdk${version}`,
    brew: `--cask temurin@${version}`,
    winget: `EclipseAdoptium.Temurin.${version}.JDK`,
  };
  return `${INSTALL[manager]} ${jdk[manager]}`;
}

function managerOf(platform: NodeJS.Platform): Manager {
  if (platform === "win32") return "winget";
  if (platform === "darwin") return "brew";
  return (["apt-get", "dnf", "pacman", "apk", "brew"] as const).find((name) => onPath(name).length > 0) ?? "apt-get";
}
