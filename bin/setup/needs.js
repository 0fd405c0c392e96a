import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { programsNamed, succeeds } from "./programs.js";

const JUNIT = "junit-platform-console-standalone";
const PYTHONS = ["python3", "python"];

const has = (...names) => programsNamed(...names).length > 0;
// macOS and Windows put stubs on the PATH for what is not installed, so these are tried.
const works = (names, ...args) => programsNamed(...names).some((program) => succeeds(program, ...args));

/**
 * What the sample classes need, and with `forTests`, what the tests need besides. `packages` is by package manager,
 * where the name is not `usual`: null means that it has none, and then `otherwise` says what to do.
 */
export const NEEDS = [
  {
    title: "a JDK",
    present: () => works(["javac"], "-version"),
    usual: "default-jdk",
    packages: {
      dnf: "java-latest-openjdk-devel",
      pacman: "jdk-openjdk",
      zypper: "java-devel",
      apk: "openjdk21",
      brew: "temurin",
      winget: "EclipseAdoptium.Temurin.21.JDK",
    },
  },
  {
    title: "ant",
    present: () => has("ant"),
    usual: "ant",
    packages: { apk: "apache-ant", winget: null },
    otherwise: "choco install ant",
  },
  { title: "Ruby", present: () => has("ruby"), usual: "ruby", packages: { winget: "RubyInstallerTeam.Ruby.3.3" } },
  {
    title: "Python",
    present: () => works(PYTHONS, "-c", ""),
    usual: "python3",
    packages: { pacman: "python", brew: "python", winget: "Python.Python.3.13" },
  },
  {
    title: "a C compiler",
    present: () => works(["cc", "gcc", "clang"], "--version"),
    usual: "gcc",
    packages: {
      "apt-get": "build-essential",
      dnf: "gcc libasan libubsan",
      apk: "build-base",
      brew: null,
      winget: "BrechtSanders.WinLibs.POSIX.UCRT",
    },
    otherwise: "xcode-select --install",
  },
  { title: "make", present: () => has("make", "mingw32-make"), usual: "make", packages: { winget: "ezwinports.make" } },
  { title: "bubblewrap", present: () => process.platform !== "linux" || has("bwrap"), usual: "bubblewrap" },
  { title: "git", forTests: true, present: () => has("git"), usual: "git", packages: { winget: "Git.Git" } },
  {
    title: "ps",
    forTests: true,
    present: () => process.platform !== "linux" || has("ps"),
    usual: "procps",
    packages: { dnf: "procps-ng", pacman: "procps-ng" },
  },
  {
    title: "Redis",
    forTests: true,
    present: () => has("redis-server"),
    usual: "redis",
    packages: { "apt-get": "redis-server", winget: "Redis.Redis" },
  },
  {
    title: "OpenSSL",
    forTests: true,
    present: () => has("openssl"),
    usual: "openssl",
    packages: { winget: "FireDaemon.OpenSSL" },
  },
  {
    title: "Chromium",
    forTests: true,
    present: () => has("chromium", "chromium-browser", "google-chrome"),
    usual: "chromium",
    packages: { winget: "Hibbiki.Chromium" },
  },
  {
    title: "JUnit 5",
    forTests: true,
    present: hasJunit,
    usual: null,
    packages: { "apt-get": "junit5", dnf: "junit5" },
    otherwise: `mvn dependency:get -Dartifact=org.junit.platform:${JUNIT}:1.10.2`,
  },
  {
    title: "minitest",
    forTests: true,
    present: () => works(["ruby"], "-e", "require 'minitest'"),
    usual: "ruby-minitest",
    packages: { dnf: "rubygem-minitest", zypper: null, brew: null, winget: null },
    otherwise: "gem install minitest",
  },
  {
    title: "pytest",
    forTests: true,
    // Goldstar takes the first Python on the PATH that has it, which need not be the first of all.
    present: () => works(PYTHONS, "-E", "-c", "import pytest"),
    usual: "python3-pytest",
    packages: { pacman: "python-pytest", apk: "py3-pytest", brew: null, winget: null },
    otherwise: "python3 -m pip install pytest",
  },
];

function hasJunit() {
  const fetched = join(homedir(), ".m2/repository/org/junit/platform", JUNIT);
  return (
    (process.env.CLASSPATH ?? "").includes(JUNIT) ||
    ["/usr/share/java", "/usr/share/java/junit5"].some((folder) => existsSync(join(folder, `${JUNIT}.jar`))) ||
    (existsSync(fetched) && readdirSync(fetched, { recursive: true }).some((name) => name.endsWith(".jar")))
  );
}
