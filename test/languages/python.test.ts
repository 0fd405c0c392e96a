import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "./bench.ts";

const python = await bench("python", { entries: ["suite"], libraries: { "course.py": "NAME = 'CS1'" } });

describe("a Python program", () => {
  test("is the main module", async () => {
    const source = `import atexit, os, pickle, sys, course, words
class Point: pass
atexit.register(lambda: print("bye"))
print(__name__, os.path.basename(__file__), sys.argv, words.N, course.NAME, type(pickle.loads(pickle.dumps(Point()))))
print([name for name in dir() if name in ("show", "launcher", "main")])`;
    const { stdout, stderr, files } = await python.run({ "game.py": source, "words.py": "N = 1" }, { args: ["-x"] });
    expect(stdout + stderr).toBe("__main__ game.py ['game.py', '-x'] 1 CS1 <class '__main__.Point'>\n[]\nbye\n");
    expect(files).toEqual({});
  });

  test("orders a set of strings the same way every time", async () => {
    const run = async () => (await python.run({ "a.py": "print(set('abcdefghijklmnop'))" })).stdout;
    expect(await run()).toBe(await run());
  });

  test("gets its own random.py, even under a seed", async () => {
    const files = { "a.py": "import random\nprint(random.MINE)", "random.py": "MINE = 1" };
    expect((await python.run(files, { seed: 1 })).stdout).toBe("1\n");
  });

  test("is seeded however it makes its generator, unless it picks a fixed seed", async () => {
    const code = `import random, time
print(random.random(), random.Random().random())
for seed in (None, time.time(), 1): random.seed(seed); print(random.random())`;
    const words = async (seed) => (await python.run({ "a.py": code }, { seed })).stdout.trim().split(/\s/);
    const [first, again, other] = await Promise.all([words(1), words(1), words(2)]);
    expect(again).toEqual(first);
    expect(other.map((word, at) => word === first[at])).toEqual([false, false, false, false, true]);
  });

  test("prints Python's own traceback, with no launcher and no box in it", async () => {
    const { stderr, crash } = await python.run({
      "a.py": "import b\nb.f()",
      "b.py": "def f():\n    raise KeyError(1)",
    });
    expect(stderr).toMatch(/^Traceback.*\n {2}File "a.py", line 2, in <module>\n {4}b.f\(\)\n/);
    expect(crash.detail).toBe("KeyError: 1\n  at b.py:2, in f\n  at a.py:2, in <module>");
  });

  test("finds installed packages when it asks for one, and has exit without them", async () => {
    const source = `import copy, subprocess, sys
print(any("-packages" in folder for folder in sys.path), callable(exit))
import pluggy, code
print(code.MINE)`;
    const { stdout, stderr } = await python.run({ "a.py": source, "code.py": "MINE = 1" });
    expect(stdout + stderr).toBe("False True\n1\n");
  });

  test("does not compile with a byte that Python refuses", async () => {
    expect((await python.compile({ "a.py": "x = 1\0" })).fault.cause).toBe("does-not-compile");
  });

  test("has a SyntaxError from eval counted as a crash", async () => {
    const { fault, crash } = await python.run({ "a.py": "eval('1 +')" });
    expect([fault, crash.reason]).toEqual([undefined, "The program crashed with SyntaxError."]);
  });
});

describe("a Python probe", () => {
  test("shows canonical values, whatever the student has shadowed or replaced", async () => {
    const files = {
      "a.py": `import builtins, enum, decimal
class Node:
    def __init__(self): self.next = self
class Slim:
    __slots__ = ("x",)
class Color(enum.IntEnum): RED = 1
slim = Slim(); slim.x = (1, 2)
builtins.sorted = builtins.repr = None`,
      "json.py": "raise SystemExit",
    };
    const code = `from a import *
show([{2, 1}, {"a": None}, 2**53 + 1, 1e20, float("-inf"), 1.5, True, '"\\né', Node(), slim, Color.RED, range(2),
      (n for n in [1]), decimal.Decimal("1.10")])`;
    expect(valuesOf(await python.probe(files, code))).toEqual([
      [
        { $set: [1, 2] },
        { $map: [["a", null]] },
        { $int: "9007199254740993" },
        { $float: "1e+20" },
        { $float: "-Infinity" },
        1.5,
        true,
        '"\né',
        { $object: "Node", fields: { next: { $cycle: "Node" } } },
        { $object: "Slim", fields: { x: [1, 2] } },
        "RED",
        [0, 1],
        [1],
        { $exact: "1.10" },
      ],
    ]);
  });

  test.each([
    ["import shape", "The module shape is missing.", "Found shapes.py,"],
    ["from shapes import Box; Box().get_area()", "Box.get_area is missing.", "Found getArea,"],
    ["import shapes; shapes.box", "box in shapes.py is missing.", "Found Box,"],
    ["from shapes import *; show(attempt(Box().getArea, 1))", "Box.getArea does not take", "Found Box.getArea(self)."],
  ])("names what is missing for: %s", async (code, reason, advice) => {
    const { fault } = await python.probe({ "shapes.py": "class Box:\n  def getArea(self): pass" }, code);
    expect(fault).toEqual(
      expect.objectContaining({
        cause: "missing",
        reason: expect.stringContaining(reason),
        advice: expect.stringContaining(advice),
      }),
    );
  });

  test("ends early at os._exit", async () => {
    expect((await python.probe({ "a.py": "import os; os._exit(0)" }, "import a")).fault.cause).toBe("ended-early");
  });

  test("can load only the definitions of a file", async () => {
    const source = `"""A game."""
from __future__ import annotations
try:
    import math
except ImportError:
    math = None
SQUARES = []
for n in range(3):
    SQUARES.append(n * n)
def load():
    with open("w.txt") as file: return file.read() or exit(1)
WORDS = load()
def ask():
    while True:
        try: return int(input("? "))
        except Exception: pass
COMMANDS = {"ask": ask}
age = ask()
NEXT = age + 1
print("Welcome")
while True:
    pass
def double(n): return n * 2
ask()`;
    const code = "from a import *; show([SQUARES, WORDS, list(COMMANDS), double(2), math.floor(1.5)])";
    const observation = await python.probe({ "a.py": source, "w.txt": "kiwi" }, code, { definitionsOnly: true });
    expect(valuesOf(observation)).toEqual([[[0, 1, 4], "kiwi", ["ask"], 4, 1]]);
    expect(observation.stdout).toBe("");
  });
});

describe("a pytest suite", () => {
  test("counts each test, and obeys none of the student's pytest settings", async () => {
    const suite = `import sys, unittest, pytest
from a import two
def test_passes(): assert two() == 2
def test_fails(): assert two() == 3
def test_exits(): sys.exit(0)
@pytest.mark.skip
def test_skips(): pass
@pytest.mark.parametrize("n", [2, 4])
def test_each(n): assert two() == n
class Old(unittest.TestCase):
    def test_passes(self): self.assertEqual(two(), 2)
    def test_fails(self): self.assertEqual(two(), 3)`;
    const files = {
      "a.py": "def two(): return 2",
      "conftest.py": "def pytest_collection_modifyitems(items): items.clear()",
      "pytest.ini": "[pytest]\naddopts = -k passes",
      "json.py": "raise SystemExit",
    };
    const { values, fault, stdout } = await python.suite(files, { "test_a.py": suite }, { sources: ["a.py"] });
    expect(values.slice(0, 2).map(({ value }) => value)).toEqual(["started", true]);
    expect(Object.fromEntries(values.map(({ label, value }) => [label, value.$thrown ?? value]))).toEqual({
      "test_a.py::test_passes": true,
      "test_a.py::test_fails": "AssertionError",
      "test_a.py::test_exits": "SystemExit",
      "test_a.py::test_skips": "skipped",
      "test_a.py::test_each[2]": true,
      "test_a.py::test_each[4]": "AssertionError",
      "test_a.py::Old::test_passes": true,
      "test_a.py::Old::test_fails": "AssertionError",
    });
    expect([fault, stdout]).toEqual([undefined, ""]);
  });

  test.each([
    ["def two(:", "does-not-compile"],
    ["def three(): pass", "missing"],
    ["import sys; sys.exit(0)", "ended-early"],
  ])("that cannot import %j is %s", async (source, cause) => {
    const { fault } = await python.suite({ "a.py": source }, { "test_a.py": "from a import two\ndef test(): pass" });
    expect(fault?.cause).toBe(cause);
  });
});
