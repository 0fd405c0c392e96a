import { existsSync, readdirSync, readFileSync } from "node:fs";
import { diagnosis, programsNamed, succeeds } from "./programs.js";

const has = (...names) => programsNamed(...names).length > 0;

/**
 * What the sample classes need besides their languages' tools, and with `forTests`, what the tests need. `packages` is
 * by package manager, where the package is not `name`: null means that it has none, and `otherwise` says what to do.
 */
const OTHER_NEEDS = [
  { title: "bubblewrap", present: () => process.platform !== "linux" || has("bwrap"), name: "bubblewrap" },
  { title: "git", forTests: true, present: () => has("git"), name: "git", packages: { winget: "Git.Git" } },
  {
    title: "ps",
    forTests: true,
    present: () => process.platform !== "linux" || has("ps"),
    name: "procps",
    packages: { dnf: "procps-ng", pacman: "procps-ng" },
  },
  {
    title: "Redis",
    forTests: true,
    present: () => has("redis-server"),
    name: "redis",
    packages: { "apt-get": "redis-server", winget: "Redis.Redis" },
  },
  {
    title: "OpenSSL",
    forTests: true,
    present: () => has("openssl"),
    name: "openssl",
    packages: { winget: "FireDaemon.OpenSSL" },
  },
  {
    title: "Chromium",
    forTests: true,
    present: () => has("chromium", "chromium-browser", "google-chrome"),
    name: "chromium",
    packages: { winget: "Hibbiki.Chromium" },
  },
];

/** What the job needs, and this machine lacks. The built `goldstar doctor` looks for the languages' tools. */
export async function missingNeeds(job) {
  const absent = (await diagnosis()).missing.filter(({ path }) => path === undefined).map(({ name }) => name);
  const missing = [
    ...usualTools().filter(({ name }) => absent.includes(name)),
    ...OTHER_NEEDS.filter((need) => !need.present()),
    ...(await missingLibraries(job)),
  ];
  return missing.filter((need) => job === "test" || !need.forTests);
}

/**
 * Libraries that the tests' programs use, and with `forSamples`, the sample classes too. Each is there if any of its
 * `programs` on the PATH succeeds with its `args`.
 */
async function missingLibraries(job) {
  const missing = [];
  for (const need of JSON.parse(readFileSync("test/needs.json", "utf8"))) {
    if (job !== "test" && !need.forSamples) continue;
    const tries = await Promise.all(programsNamed(...need.programs).map((program) => succeeds(program, ...need.args)));
    if (!tries.includes(true)) missing.push(need);
  }
  return missing;
}

function usualTools() {
  const folders = [
    ...readdirSync("graders/languages").map((name) => `graders/languages/${name}`),
    "graders/toolchains",
  ];
  return folders
    .map((folder) => `${folder}/programs.json`)
    .filter((path) => existsSync(path))
    .flatMap((path) => Object.entries(JSON.parse(readFileSync(path, "utf8"))))
    .flatMap(([name, facts]) => (facts.usual ? { name, ...facts, ...facts.usual } : []));
}
