import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../graders/languages/table.ts";
import { ROOT } from "../support/cli.ts";

const MAY_NAME_ANY = ["graders/languages/table.ts", "graders/authoring/importers/", "graders/scripts/"];

/** Goldstar is itself a program, in a language that students may use too. */
const OF_GOLDSTAR_ITSELF = ["node", "npm", "npx", "tsc", ".js", ".cjs", ".mjs", ".ts", ".mts", ".cts", ".tsx"];

/** Names that others have fixed, and that say nothing of students' work. */
const FIXED_NAMES = [
  // A key of the keyboard, in the marking app.
  'COMMENT_KEY = "c"',
  // Classroom 50 starts a file of this name, whatever the assignment's language.
  "autograder.py",
  // A linter for C too.
  "cppcheck",
  // The compiler that builds Goldstar, and the transform that loads a course's grader scripts.
  "node_modules/typescript/",
  'transforms: ["typescript"',
  // Parts of other languages' standard libraries.
  "sql/Driver",
  "node:sqlite",
];

const files = ["graders", "bin"]
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name).slice(ROOT.length).replaceAll(sep, "/"))
  .filter((path) => !MAY_NAME_ANY.some((allowed) => path.startsWith(allowed)) && !path.includes("__pycache__"));

/** One that it shares with a language that it builds on belongs to that language. */
function ownExtensionsOf({ extensions, uses = [] }) {
  const taken = [...OF_GOLDSTAR_ITSELF, ...uses.flatMap((other) => other.extensions)];
  return extensions.filter((extension) => !taken.includes(extension));
}

/** What gives a language away: its name, the extensions of its files, or one of its programs. */
function signsOf(language) {
  const { name, title, tools } = language;
  const escaped = (word) => word.replace(/[.+]/g, "\\$&");
  const foreign = (words) => words.filter((word) => !OF_GOLDSTAR_ITSELF.includes(word)).map(escaped);
  return [
    // A single letter is also a key, a drive and a locale.
    name.length === 1
      ? new RegExp(`"${name}"(?!,? ?\\w*:)|/${name}/|(?<=^|[\\s(])${title}(?=[\\s,']|\\.(?!\\w)|$)`)
      : new RegExp(`(?<![a-z])(${escaped(name)}|${escaped(title)})(?!script)`, "i"),
    ...ownExtensionsOf(language)
      .map(escaped)
      .map((extension) => new RegExp(`${extension}(?![\\w(])`)),
    ...foreign(Object.keys(tools.programs)).map((program) => new RegExp(`(?<![\\w-])${program}(?![\\w-])`)),
  ];
}

function linesThatName(language, path, text) {
  const signs = signsOf(language);
  const lines = [path, ...text.split("\n")].map((line) =>
    FIXED_NAMES.reduce((left, name) => left.replaceAll(name, ""), line),
  );
  return lines.flatMap((line, index) =>
    signs.some((sign) => sign.test(line)) ? `${path}:${index}: ${line.trim()}` : [],
  );
}

describe.each(LANGUAGES)("$title", (language) => {
  const folderOf = ({ name }) => `graders/languages/${name}/`;

  test("is named only in its own folder, the table, and a language that builds on it", () => {
    const friends = LANGUAGES.filter((other) => other === language || other.uses?.includes(language));
    const others = files.filter((path) => !friends.some((friend) => path.startsWith(folderOf(friend))));
    expect(others.length).toBeGreaterThan(300);
    expect(others.flatMap((path) => linesThatName(language, path, readFileSync(join(ROOT, path), "utf8")))).toEqual([]);
  });

  test("would be found in general code by its name, its title or an extension", () => {
    const { name, title } = language;
    const lines = [
      `if (language === "${name}") {`,
      `// ${title} needs this.`,
      ...ownExtensionsOf(language).map((end) => `name.endsWith("${end}")`),
    ];
    expect(linesThatName(language, "graders/general.ts", lines.join("\n"))).toHaveLength(lines.length);
  });

  test("has its folder, its example and its conformance fixtures", async () => {
    const { file } = await language.example();
    const paths = [`${folderOf(language)}example/${file}`, `test/languages/conformance/${language.name}`];
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  });
});

test("two languages claim no program twice, and define no spec key in two ways", () => {
  const programs = LANGUAGES.flatMap(({ tools }) => Object.keys(tools.programs));
  expect(programs).toEqual([...new Set(programs)]);
  const options = new Set(
    LANGUAGES.flatMap(({ options = {} }) => Object.entries(options).map((entry) => JSON.stringify(entry))),
  );
  const keys = [...options].map((entry) => JSON.parse(entry)[0]);
  expect(keys).toEqual([...new Set(keys)]);
});
