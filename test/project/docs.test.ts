import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { recordedCourse } from "../support/assignment.ts";
import { folder, goldstar, ROOT, write } from "../support/cli.ts";

const read = (...path) => readFileSync(join(...path), "utf8");
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocksOf = (page) =>
  [...read(ROOT, page).matchAll(/([\s\S]*?)```(\w+)\n([\s\S]*?)```/g)].map(([, before, kind, text]) => ({
    before,
    kind,
    text,
  }));

test("the tutorial takes a newcomer from an empty folder to a graded class", async () => {
  const cwd = folder();
  let output = "";
  for (const { before, kind, text } of blocksOf("docs/tutorial.md")) {
    const [, file] = [...before.matchAll(/`([\w/]+\.(?:py|yaml))`/g)].at(-1) ?? [];
    if (kind === "sh") {
      for (const line of text.trim().split("\n")) {
        const { exitCode, stdout, stderr } = await goldstar(line.split(" ").slice(1), { cwd });
        expect(exitCode, stderr).toBeLessThan(2);
        output = stdout;
      }
    } else if (kind === "text") {
      expect(output).toContain(text.trim());
    } else {
      const [from, to] = text.split("\n").map((line) => line.slice(2));
      write(cwd, { [file]: kind === "diff" ? read(cwd, file).replace(from, to) : text });
    }
  }
  expect(read(cwd, "graded/grades.csv")).toMatch(/^off-by-one,graded,6,.*^other-prompt,graded,8,/ms);
  expect(existsSync(join(cwd, "tickets-starter/.goldstar/check.js"))).toBe(true);
});

test("the script and the generator in the API page work", async () => {
  const [dice, lists] = blocksOf("docs/api.md").map(({ text }) => text);
  const program = (roll) => ({
    "a.rb": `while (line = gets) do puts line == "roll\\n" ? ${roll} : line.split.size end`,
  });
  const course = await recordedCourse(
    `language: ruby
files: [a.rb]
rubric:
  - { id: dice, points: 2, checks: [{ id: a, script: { file: dice.ts, params: { rolls: 20 } } }] }
  - { id: lists, points: 1, checks: [{ id: a, run: { stdin: "{{numbers}}\\n" }, generate: { script: lists.ts, count: 3 } }] }
`,
    program("rand(1..6)"),
    { "graders/scripts/dice.ts": dice, "graders/scripts/lists.ts": lists },
  );
  expect((await course.result(program("4"))).score).toBe(1);
});

test("the command reference is what --help prints, and every command has an example", async () => {
  const sections = async (path) => {
    const { stdout } = await goldstar([...path, "--help"]);
    const lists = stdout.split("\n\n").filter((part) => /^(?!Arguments|Options|Example).*:\n {2}\w/.test(part));
    const below = stdout.includes("[command]") ? [...lists.join("\n").matchAll(/^ {2}(?!help)(\w+)/gm)] : [];
    if (path.length === 0) {
      const files = readdirSync(join(ROOT, "bin/commands"));
      expect(below.map(([, name]) => `${name}.ts`).sort()).toEqual(files.sort());
    }
    if (below.length === 0) expect(stdout).toMatch(new RegExp(`\nExamples?:\n {2}.*goldstar ${path.join(" ")}`));
    const rest = await Promise.all(below.map(([, name]) => sections([...path, name])));
    return [`## ${["goldstar", ...path].join(" ")}\n\n\`\`\`text\n${stdout.trimEnd()}\n\`\`\`\n`, ...rest].join("\n");
  };
  const [introduction] = read(ROOT, "docs/commands.md").split("## goldstar\n");
  await expect(introduction + (await sections([]))).toMatchFileSnapshot(join(ROOT, "docs/commands.md"));
});

test("the spec reference names every key of the schema", () => {
  const keys = new Set();
  JSON.parse(read(ROOT, "specs/spec.schema.json"), (key, value) => {
    if (key === "properties") for (const name of Object.keys(value)) keys.add(name);
    return value;
  });
  const page = read(ROOT, "docs/spec.md");
  expect(keys.size).toBeGreaterThan(80);
  expect([...keys].filter((key) => !new RegExp(`[\`{, ]${key}[\`:, ]`).test(page))).toEqual([]);
});

test("every link between the pages leads somewhere, and the README lists them all", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(ROOT, page)
        .replace(/```[\s\S]*?```|`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, to, anchor]) => {
        const target = join(ROOT, to === "" ? page : join(dirname(page), to));
        return !existsSync(target) || (anchor !== "" && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => page !== "README.md" && !read(ROOT, "README.md").includes(`](${page})`))).toEqual([]);
});
