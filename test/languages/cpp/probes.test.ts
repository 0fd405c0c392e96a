import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "../bench.ts";

const cpp = await bench("cpp");
const all = (files, codes, scene) =>
  cpp.probes(
    files,
    codes.map((code) => ({ code, hidden: false })),
    scene,
  );
const outcomes = (observations) => observations.map((one) => one.fault ?? valuesOf(one));

test("show takes numbers, strings, containers, pairs, tuples, optionals and whatever can be printed", async () => {
  const files = {
    "a.h": `#include <array>\n#include <map>\n#include <memory>\n#include <optional>\n#include <ostream>\n#include <queue>
#include <set>\n#include <stack>\n#include <string>\n#include <tuple>\n#include <unordered_map>\n#include <variant>\n#include <vector>
using namespace std;
enum class Colour { red, green };
struct Point { int x; int *begin(); int *end(); void show() {} };
inline ostream &operator<<(ostream &out, Point &point) { return out << "(" << point.x << ")"; }
inline void show(const Point &) {}`,
  };
  const shown = [
    ["true", true],
    ["'x'", "x"],
    ["-9007199254740993LL", { $int: "-9007199254740993" }],
    ["0.1f", 0.1],
    ['"é"', "é"],
    ['string("a\\0b", 3)', "a\0b"],
    ['string_view("view")', "view"],
    ["nullptr", null],
    ["(Point *)nullptr", null],
    ["unique_ptr<int>()", null],
    ["Colour::green", 1],
    ["vector<bool>{true}", [true]],
    ["vector<bool>{true}[0]", true],
    ["array<int, 2>{1, 2}", [1, 2]],
    ["vector<vector<Point>>{{Point{1}}}", [["(1)"]]],
    ["set<int>{2, 1}", { $set: [1, 2] }],
    ['map<string, int>{{"a", 1}}', { $map: [["a", 1]] }],
    ['unordered_map<string, int>{{"a", 1}}', { $map: [["a", 1]] }],
    ["stack<int>(deque<int>{1, 2})", [2, 1]],
    ["queue<int>(deque<int>{1, 2})", [1, 2]],
    ['make_pair(1, "a")', [1, "a"]],
    ["make_tuple(1, 'b', optional<int>(), optional<int>(4))", [1, "b", null, 4]],
    ['variant<int, string>("v")', "v"],
    ["Point{3}", "(3)"],
    ["attempt([] { return make_unique<int>(1) != nullptr; })", true],
    ["attempt([] { Point{1}.show(); })", null],
  ];
  const code = `${shown.map(([value]) => `show(${value});`).join("\n")}\nint two[] = {1, 2}; show(two, string("label"));`;
  const observation = await cpp.probe(files, code);
  expect(observation.fault).toBeUndefined();
  expect(valuesOf(observation)).toEqual([...shown.map(([, value]) => value), [1, 2]]);
  expect(observation.values.at(-1).label).toBe("label");
});

test("an exception is a value with its parents, and one that breaks noexcept is a crash", async () => {
  const files = {
    "a.h": `#include <stdexcept>\n#include <vector>
namespace shop { struct Mark {}; struct Empty : Mark, std::out_of_range { Empty() : out_of_range("none") {} }; }
inline int first() { throw shop::Empty(); }
inline int promised() noexcept { return first(); }
inline int ninth() {\nreturn std::vector<int>().at(9); }`,
  };
  const [own, number, escaped, promised] = await all(files, [
    "show(attempt([] { return first(); }));",
    "show(attempt([] { throw 1; }));",
    "show(1); show(ninth());",
    "show(attempt([] { return promised(); }));",
  ]);
  const parents = ["Mark", "out_of_range", "logic_error", "exception"];
  expect(valuesOf(own)).toEqual([{ $thrown: "Empty", parents, message: "none" }]);
  expect(valuesOf(number)).toMatchObject([{ $thrown: "int" }]);
  expect(valuesOf(escaped)).toMatchObject([1, { $thrown: "out_of_range" }]);
  expect(escaped.crash).toMatchObject({ reason: "The program crashed with out_of_range.", location: { line: 7 } });
  expect(promised.fault.cause).toBe("crash");
});

describe("a class may be", () => {
  const declared = "#pragma once\ntemplate <class T> struct Box { T twice(T n); };";
  const defined = "template <class T> T Box<T>::twice(T n) { return n + n; }";
  const stray = "int main() { Box<int>().twice(1); }";

  test.each([
    ["in its header alone", { "box.h": `${declared}\n${defined}` }],
    [
      "a template whose header includes its .cpp",
      { "box.h": `${declared}\n#include "box.cpp"`, "box.cpp": `#include "box.h"\n${defined}` },
    ],
    [
      "a template in a .cpp, among several",
      { "box.h": declared, "box.cpp": `#include "box.h"\n${defined}`, "other.cpp": "int other;" },
    ],
    ["beside a stray main", { "box.h": declared, "box.cpp": `#include "box.h"\n${defined}\n${stray}` }],
    [
      "beside a main file that does not compile",
      { "main.cpp": '#include "box.h"\nint main() { oops }', "box.h": `${declared}\n${defined}` },
    ],
    [
      "split, with a stray main as well as a real one",
      {
        "main.cpp": '#include "box.h"\nint main() {}',
        "box.h": declared,
        "box.cpp": `#include "box.h"\n${defined}\ntemplate struct Box<int>;\n${stray}`,
      },
    ],
  ])("%s", async (_, files) => {
    expect(outcomes([await cpp.probe(files, "show(Box<int>().twice(2));")])).toEqual([[4]]);
  });
});

test("the student's names do not clash with the probe's, or with its headers'", async () => {
  const files = {
    "a.cpp": `#include <cstdio>\nusing namespace std;\n#define max(a, b) ((a) > (b) ? (a) : (b))\n#define n 5
int y1 = 1, count = 2, attempt = 3;\nstruct list { int size = 4; };`,
  };
  const code =
    "#include <algorithm>\n#include <cmath>\n#include <list>\nint n = list().size; show(y1 + count + n + ::attempt);";
  expect(outcomes([await cpp.probe(files, code)])).toEqual([[10]]);
});

test("a probe gets the standard headers that only the reference includes", async () => {
  const observation = await cpp.probe({ "a.cpp": "int one() { return 1; }" }, "show(std::vector<int>{one()});");
  expect(outcomes([observation])).toEqual([[[1]]]);
});

test("a probe that does not compile or link costs only itself, and a template's error is one line of the student's", async () => {
  const files = {
    "bag.h": `#include <algorithm>\n#include <list>
template <class T> struct Bag {
  std::list<T> items;
  int size() { return items.size(); }
  int later();
  void order() { std::sort(items.begin(), items.end()); }
};`,
  };
  const codes = [
    "Bag<int>().order();",
    "show(Bag<int>().size());",
    "show(Bag<int>().sise());",
    "show(Bag<int>().later());",
    "show(Bag<int>());",
  ];
  const [order, size, misspelt, later, unprintable] = outcomes(await all(files, codes));
  expect(order).toMatchObject({ cause: "does-not-compile", location: { file: "bag.h", line: 7 } });
  expect(order.detail.split("\n")).toEqual([
    expect.stringMatching(/^bag\.h:7: error: /),
    expect.stringContaining("std::sort"),
  ]);
  expect(size).toEqual([0]);
  expect(misspelt).toMatchObject({ cause: "missing", reason: "The member sise is missing." });
  expect(later).toMatchObject({ cause: "missing", reason: "The function Bag<int>::later() is missing." });
  expect(unprintable).toMatchObject({ cause: "missing", reason: expect.stringContaining("operator<<") });
});

test("leaks name the line of the new", async () => {
  const files = {
    "a.h":
      "struct Cell {\nint *value;\nCell() : value(new int(1)) {}\n};\nstruct Tidy : Cell { ~Tidy() { delete value; } };",
  };
  const [lost, tidy] = outcomes(
    await all(files, ["show(*Cell().value);", "show(*Tidy().value); show(attempt([] { throw 1; }));"], { leaks: true }),
  );
  expect(lost).toMatchObject({ cause: "memory-leak", location: { file: "a.h", line: 3 } });
  expect(tidy).toMatchObject([1, { $thrown: "int" }]);
});

describe("a program", () => {
  const files = {
    "a.cpp":
      "#include <vector>\nint main(int n, char **) {\nstd::vector<int> v(1); v.reserve(9);\nif (n > 1) return v.at(n);\nreturn v[n];\n}",
  };

  test("that throws is told what and where", async () => {
    const { fault } = await cpp.run(files, { args: ["x"] });
    expect(fault).toMatchObject({ reason: "The program crashed with out_of_range.", location: { line: 4 } });
  });

  test("that reads past a vector's end is caught by sanitize, though the memory is the vector's", async () => {
    const { fault } = await (await bench("cpp", { sanitize: true })).run(files);
    expect(fault).toMatchObject({
      reason: "The program used an index past the end of a container.",
      location: { line: 5 },
    });
  });
});
