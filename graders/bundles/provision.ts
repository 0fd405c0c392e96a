import { kindOf } from "../checks/kinds.ts";
import { shellWord } from "../files/shell.ts";
import { factsAbout } from "../languages/tools.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";

/** What a fresh Debian or Ubuntu machine must be given, apart from Node, to run an assignment's checks. */
export interface Provision {
  /** The least version of each, or "" for any. */
  readonly java?: string;
  readonly python?: string;
  readonly ruby?: string;
  readonly pip: readonly string[];
  readonly gems: readonly string[];
  /** Everything else. */
  readonly apt: readonly string[];
}

const JAVA_RELEASES = [17, 21, 25];

/** Modules that pip knows by another name. */
const DISTRIBUTIONS: Readonly<Record<string, string>> = {
  bs4: "beautifulsoup4",
  cv2: "opencv-python-headless",
  dateutil: "python-dateutil",
  PIL: "pillow",
  skimage: "scikit-image",
  sklearn: "scikit-learn",
  yaml: "PyYAML",
};

export function toolsNeeded(assignment: Assignment): string[] {
  return [...new Set(checksOf(assignment).flatMap(({ action }) => kindOf(action).needs(action, assignment)))];
}

export function provisionOf(assignment: Assignment): Provision {
  const { language, version = "", packages } = assignment.toolchain;
  const left = new Set(toolsNeeded(assignment));
  const take = (...names: readonly string[]): string[] => names.filter((name) => left.delete(name));
  const runtime = (name: string, wanted: readonly string[]): string | undefined =>
    wanted.length === 0 ? undefined : language === name ? version : "";
  const pip = take("pytest", ...(language === "python" ? packages : [])).map((name) => DISTRIBUTIONS[name] ?? name);
  const gems = take(...(language === "ruby" ? packages : []));
  take("node", "npm", "npx", "sh", "bash");
  return {
    java: runtime("java", [...take("java", "javac", "jar"), ...["ant", "junit5"].filter((name) => left.has(name))]),
    python: runtime("python", [...take("python3", "python", "py"), ...pip]),
    ruby: runtime("ruby", [...take("ruby", "minitest"), ...gems]),
    pip,
    gems,
    apt: [...new Set([...left].map((name) => factsAbout(name)?.packages?.["apt-get"] ?? name))],
  };
}

/** The first long-term release that will do, and that the machine's packages have. */
export function javaRelease(least: string, oldest: number): number {
  const wanted = Math.max(oldest, Number.parseInt(least.replace(/^1\./, ""), 10) || 0);
  return JAVA_RELEASES.find((release) => release >= wanted) ?? wanted;
}

/** Shell lines for root, which take everything from the system's own packages. */
export function aptCommands({ java, python, ruby, pip, gems, apt }: Provision, oldestJava: number): string[] {
  const compiled = pip.length + gems.length > 0;
  const packages = [
    ...(java === undefined ? [] : [`openjdk-${javaRelease(java, oldestJava)}-jdk-headless`]),
    ...(python === undefined ? [] : ["python3", ...(pip.length > 0 ? ["python3-pip"] : [])]),
    ...(ruby === undefined ? [] : ["ruby", ...(compiled ? ["ruby-dev", "build-essential"] : [])]),
    ...apt,
  ];
  return [
    ...withWords("apt-get install -y --no-install-recommends", [...new Set(packages)]),
    ...withWords("PIP_BREAK_SYSTEM_PACKAGES=1 /usr/bin/python3 -m pip install", pip),
    ...withWords("gem install --no-document", gems),
  ];
}

/** The command, or nothing where it has nothing to work on. */
export function withWords(command: string, words: readonly string[]): string[] {
  return words.length === 0 ? [] : [[command, ...words.map(shellWord)].join(" ")];
}
