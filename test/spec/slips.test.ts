import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSpec } from "../../graders/spec/load.ts";
import { folder } from "../support/cli.ts";

const SPEC = `id: demo
language: ruby
files: [a.rb]
rubric:
  - id: sums
    title: Adds numbers
    points: 2
    checks:
      - id: small
        run: { args: [a], stdin: "1 2" }
        expect: { stdout: "3" }
      - id: large
        title: Adds large ones
        probe: |
          total = add(100, 200)
          show(total)
  - id: style
    points: 1
    requires: sums/small
    checks:
      - { id: plain, probe: show(1) }
      - { id: short, requires: sums/small, probe: show(2) }
`;

async function errorOf(text) {
  const error = await loadSpec(join(folder({ "a.yaml": text }), "a.yaml")).catch((thrown) => thrown);
  expect(error.name).toBe("UsageError");
  return error.message.replace(/^\S+a\.yaml:/gm, "");
}

test.each([
  [/^ {2}/gm, "\t", 5, "Replace the tabs. The same goes for 17 later lines."],
  ["    points: 2", "  \tpoints: 2", 7, "Replace the tabs."],
  ["    points: 2", "\u00a0   points: 2", 7, "no-break space"],
  ["    points: 2", "     points: 2", 7, "indented by 5 spaces, and seems to need 4"],
  ["        expect:", "      expect:", 11, "indented by 6 spaces, and seems to need 8"],
  ["    checks:\n      - id", "  checks:\n      - id", 8, "seems to need 4"],
  ["      - id: large", "        id: large", 12, 'Put "- " before it'],
  ["  - id: sums", "    id: sums", 5, 'Put "- " before it'],
  ["        probe: |", "      - probe: |", 14, "Remove the dash"],
  ["- id: large", "-id: large", 12, "space after the dash"],
  ["- id: large", "– id: large", 12, "plain hyphen"],
  ["    points: 2", "  - points: 2", 7, "Remove the dash"],
  ["points: 2", "points:2", 7, "space after the colon"],
  ["points: 2", "points 2", 7, "no colon"],
  ["points: 2", "points = 2", 7, "followed by a colon"],
  ['"1 2" }', '"1 2"', 10, "a { on this line is never closed"],
  ['"1 2" }', '"1 2 }', 10, 'a quote (") on this line is never closed'],
  ['"1 2" }', '"1 2" }}', 10, "one bracket too many"],
  ["[a], stdin", "[a] stdin", 10, "comma is missing"],
  ['"1 2"', "“1, 2”", 10, "curly"],
  ["Adds numbers", "Part 1: sums", 6, 'holds ": "'],
  ["Adds numbers", "`add` works", 6, "starts with `"],
  [/.+/s, "```yaml\n$&```\n", 1, "Markdown fence"],
  ["points: 2", "marks: 2", 7, 'unknown key "marks" in rubric line sums. It lacks "points".'],
  ["ruby", "rubby", 2, 'Did you mean "ruby"?'],
  ["id: small", "id: tiny", 19, "The same holds at line 22."],
])("%s typed as %j is one error, on its own line", async (right, slip, line, message) => {
  const error = await errorOf(SPEC.replace(right, slip));
  expect(error).toMatch(new RegExp(`^${line}:\\d+ {2}[^\\n]+$`));
  expect(error).toContain(message);
});

test("fixtures that are missing because the id is wrong are one error", async () => {
  const text = SPEC.replace("rubric:", "staff-files: [a.txt]\nsetup: { from: b.rb }\nrubric:");
  expect(await errorOf(text)).toMatch(/^4:\d+ .* Put it in fixtures.demo.inputs\. The same holds at line 5\.$/);
  expect(await errorOf(text.replace("id: demo\n", ""))).toMatch(/^1:1 {2}"id" is missing[^\n]*$/);
});

const withValues = (lines) =>
  SPEC.replace(
    'expect: { stdout: "3" }',
    ["expect:", "  values:", ...lines.map((line) => `    - ${line}`)].join("\n        "),
  );
const tower = (bottom, storey) => [
  `&a0 ${bottom}`,
  ...Array.from({ length: 30 }, (_, n) => `&a${n + 1} ${storey(`*a${n}`)}`),
];

test.each([
  ["lists of lists", withValues(tower("[1]", (below) => `[${below}, ${below}, ${below}]`)), "aliases repeat too much"],
  [
    "merges of merges",
    withValues(tower("{ a: 1 }", (below) => `{ <<: [${below}, ${below}] }`)),
    "aliases repeat too much",
  ],
  [
    "a long text many times",
    withValues([`&a ${"x".repeat(100_000)}`, `[${Array(300).fill("*a")}]`]),
    "repeat too much",
  ],
  ["a value inside itself", withValues(["&a [*a, *a]"]), "inside the value that it stands for"],
  ["brackets without end", withValues([`${"[".repeat(2000)}${"]".repeat(2000)}`]), "nested too deeply"],
  [
    "a table of generators",
    SPEC.replace(
      "title: Adds large ones",
      `generate: { script: g.js, count: 5000 }\n        cases: [${Array(500).fill("{ n: 1 }")}]`,
    ),
    "2500000 cases are too large",
  ],
  ["a time that no timer holds", `limits: { time: 9999h }\n${SPEC}`, "over a day"],
  ["points without end", SPEC.replace("points: 2", "points: .inf"), "must be a number"],
])("a spec that would blow up, by %s, is refused", async (_, text, message) => {
  expect(await errorOf(text)).toContain(message);
});

test("aliases and merges of ordinary size are read", async () => {
  const text = withValues(["&a { x: 1, y: 1 }", "&b { y: 2, z: 2 }", "{ <<: [*a, *b], x: 3 }"]);
  const { assignment } = await loadSpec(join(folder({ "a.yaml": text }), "a.yaml"));
  const merged = assignment.rubric[0].checks[0].expect.values[0][2];
  expect(Object.fromEntries(merged.$map)).toEqual({ x: 3, y: 1, z: 2 });
});
