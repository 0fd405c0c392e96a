import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const layers = [...read("docs/architecture.md").matchAll(/^\| `((?:bin|graders\/\w+)\/)` \|/gm)].map(
  ([, folder]) => folder,
);
const sources = readdirSync(join(ROOT, "graders"), { recursive: true })
  .map((path) => `graders/${path.replaceAll(sep, "/")}`)
  .filter((path) => /^graders\/\w+\/.*\.tsx?$/.test(path));
const isScript = (path) => path.startsWith("graders/scripts/");
const rankOf = (path) => layers.findIndex((folder) => path.startsWith(folder));

const importsOf = (path) =>
  [...read(path).matchAll(/(?:from |import\(\s*)"(\.[^"]+)"/g)].map(([, to]) =>
    relative(".", join(dirname(path), to)).replaceAll(sep, "/"),
  );

test("imports point down the table of layers in the architecture page", () => {
  const library = sources.filter((path) => !isScript(path));
  expect(library.filter((path) => rankOf(path) < 0)).toEqual([]);
  const edges = library.flatMap((from) => importsOf(from).map((to) => [from, to]));
  expect(edges.length).toBeGreaterThan(500);
  expect(edges.filter(([from, to]) => rankOf(to) < rankOf(from))).toEqual([]);
});

test("no file imports itself, by any chain of imports", () => {
  const programs = readdirSync(join(ROOT, "bin"), { recursive: true })
    .map((path) => `bin/${path.replaceAll(sep, "/")}`)
    .filter((path) => /\.[jt]s$/.test(path));
  const files = new Set([...sources, ...programs, "graders/index.ts", "graders/api.ts"]);
  const cycles = [];
  const visited = new Set();
  const visit = (path, chain) => {
    if (chain.includes(path)) cycles.push([...chain.slice(chain.indexOf(path)), path].join(" -> "));
    if (visited.has(path) || !files.has(path)) return;
    visited.add(path);
    for (const next of importsOf(path)) visit(next, [...chain, path]);
  };
  for (const path of files) visit(path, []);
  expect(cycles).toEqual([]);
});

test("grader scripts take only types from the library", () => {
  const scripts = sources.filter(isScript);
  expect(scripts.length).toBeGreaterThan(0);
  const valueImports = (path) =>
    [...read(path).matchAll(/^import (?!type)[^;]*from "(\.[^"]+)"/gm)].map(([, to]) =>
      join(dirname(path), to).replaceAll(sep, "/"),
    );
  expect(scripts.flatMap(valueImports).filter((to) => !isScript(to))).toEqual([]);
});

test("only grader scripts know an assignment by name", () => {
  const named = /["'`](quint|scramble|streamline|turing-machine|turing-game)\b/;
  expect(sources.filter((path) => !isScript(path) && named.test(read(path)))).toEqual([]);
});
