import { describe, expect, test } from "vitest";
import { grammarOf } from "../../graders/languages/table.ts";
import { firstOccurrences } from "../../graders/syntax/patterns.ts";
import { courseWith } from "../support/assignment.ts";
import { tree } from "../support/cli.ts";

describe("source patterns", () => {
  const FILES = { java: "A.java", ruby: "a.rb", python: "a.py", c: "a.c" };
  const inJava = (members) => `class A { ${members} }`;

  test.each([
    [
      "java",
      "uses",
      "loop",
      inJava("void f() { do {} while (true); }"),
      inJava('/* for (;;) {} */ String s = "while (x) {}";'),
    ],
    [
      "java",
      "calls",
      "Arrays.sort",
      inJava("void f() { java.util.Arrays.sort(a); }"),
      inJava("void f() { MyArrays.sort(a); }"),
    ],
    ["java", "calls", "ArrayList", inJava("Object a = new java.util.ArrayList<String>();"), inJava("ArrayList a;")],
    ["java", "imports", "java.util", "import java.util.List; class A {}", "import java.utility.X; class A {}"],
    ["java", "uses", "global", inJava("static int n;"), inJava("static final int N = 1; int m;")],
    [
      "java",
      "uses",
      "recursion",
      inJava("int a() { return b(); } int b() { return a(); }"),
      inJava("int size() { return list.size(); } int f() { return f(1); } int f(int n) { return n; }"),
    ],
    ["ruby", "uses", "loop", "3.times { }", '# while true\nputs "3.times"'],
    ["ruby", "calls", "gets", "name = gets.chomp", "gets = 1; puts gets"],
    ["ruby", "calls", "sort", "rows.map(&:sort)", "def sort; end"],
    ["ruby", "imports", "set", 'require "set"', 'require "settings"'],
    ["ruby", "query", '(superclass (constant) @it (#eq? @it "Array"))', "class A < Array; end", "class A < Hash; end"],
    ["python", "uses", "comprehension", "[x for x in y]", "for x in y: pass"],
    ["python", "calls", "sorted", "print(sorted(a))", '"sorted(a)"'],
    ["python", "imports", "os.path", "from os import path as p", "import os_path"],
    [
      "python",
      "uses",
      "recursion",
      "class A:\n  def f(self, n): return self.f(n)",
      "def f(): return g()\ndef g(): pass",
    ],
    [
      "c",
      "uses",
      "global",
      "static int count = 0;",
      "const int N = 1; int f(void); char *g(void); int main() { int x; }",
    ],
    ["c", "imports", "string.h", "#include <string.h>\n", "// #include <string.h>\n"],
    ["c", "uses", "recursion", "char *f(int n) { return f(n); }", "int f(int n) { return n; }"],
  ])(
    "in %s, %s %s is found in code, and not in what only looks like it",
    async (language, kind, text, present, absent) => {
      const find = async (code) =>
        (
          await firstOccurrences(await grammarOf(language), tree({ [FILES[language]]: code }), [
            { kind, text, forbidden: true },
          ])
        ).found[0];
      expect(await find(present)).toMatchObject({ file: FILES[language] });
      expect(await find(absent)).toBeUndefined();
    },
  );

  test("`within` looks into a function and its helpers, and no further", async () => {
    const course = courseWith(`language: python
files: [a.py]
rubric:
  - { id: line, points: 1, checks: [{ id: a, source: { must: [{ uses: recursion, within: total }], must-not: [{ uses: loop, within: total }] } }] }
`);
    const verdict = async (code) => (await course.checks({ "a.py": code }))["line/a"];
    expect((await verdict("def total(n): return go(n)\ndef go(n): return go(n)\nfor x in y: pass")).status).toBe(
      "passed",
    );
    expect(await verdict("def total(n): return total(go(n))\ndef go(n):\n  while n: pass")).toMatchObject({
      reason: "total must not use a loop.",
      location: { line: 3 },
    });
    expect((await verdict("def other(): pass")).cause).toBe("missing");
  });
});

describe("structure", () => {
  test.each([
    [
      "java",
      "Word.java",
      '{ type: Word, kind: class, parents: Comparable, members: ["private char[] letters", "public Word(String)", "void setCharAt(char c, int position)"] }',
      "abstract class Word implements Comparable<Word> { private char letters[]; public Word(java.lang.String s) {} public void setCharAt(char a, int b) {} }",
      ["char a, int b", "int b, char a"],
      'In Word, found "void setCharAt(int, char)", expected "void setCharAt(char c, int position)".',
    ],
    [
      "python",
      "shape.py",
      '{ type: Bad, parents: Exception }, { type: Box, members: ["__init__(w, h)", width, "area()", "static unit()"] }, { members: ["main()"] }',
      "class Bad(ValueError): pass\nclass Base:\n  def area(self): pass\nclass Box(Base):\n  def __init__(self, a, b, c=1): self.width = a\n  @staticmethod\n  def unit(): pass\ndef main(): input()\nmain()\n",
      ["a, b, c=1", "a"],
      'In Box, found "__init__(a)", expected "__init__(w, h)".',
    ],
    [
      "ruby",
      "words.rb",
      '{ type: Words, parents: Enumerable, not-parents: Array, members: ["initialize(file)", "[](index)", "public size", "private load", "@list"] }',
      "class Words\n include Enumerable\n attr_reader :size\n def initialize(name = nil) = @list = []\n private\n def load; end\nend\nclass Words\n def [](i); end\nend\n",
      ["class Words\n include", "class Words < Array\n include"],
      "Words should not extend Array.",
    ],
    [
      "c",
      "list.c",
      '{ type: Node, members: ["struct node *next"] }, { members: ["int sum(const int values[], unsigned int n)", "char *name(void)"] }',
      "typedef struct node { int value; struct node *next; } Node;\nint sum(const int *v, unsigned int n) { return 0; }\nchar *name() { return 0; }\n",
      ["int sum(", "long sum("],
      'Found "long sum(int*, unsigned int)", expected "int sum(const int values[], unsigned int n)".',
    ],
  ])(
    "in %s, declarations are read however they are spelt, and a wrong one is named",
    async (language, file, types, code, [from, to], reason) => {
      const course = courseWith(
        `language: ${language}\nfiles: [${file}]\nrubric: [{ id: line, points: 1, checks: [{ id: a, structure: [${types}] }] }]\n`,
      );
      expect((await course.checks({ [file]: code }))["line/a"]).toMatchObject({ status: "passed" });
      expect((await course.checks({ [file]: code.replace(from, to) }))["line/a"]).toMatchObject({
        status: "failed",
        reason,
      });
    },
  );
});
