import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { MachineError } from "../../../graders/model/errors.ts";
import { folder } from "../../support/cli.ts";
import { bench, valuesOf } from "../bench.ts";

const settings = { entries: ["suite"], libraries: { "course.py": "NAME = 'CS1'" } };
const fast = await bench("python", settings);
const plain = await bench("python", { ...settings, plain: true });
const { path: PYTHON, version } = fast.context.tools.get("python3");

/** Valid programs that a launcher could disturb. `python3 main.py` says what each should do. */
const UNUSUAL = {
  "looks at its own module": `print(dir(), __doc__, __spec__, __package__, type(__loader__).__name__, __builtins__)
print(callable(exit), callable(help), callable(license), open(__file__).fileno())`,
  "measures its recursion limit": `import sys
def depth(n=1):
    try: return depth(n + 1)
    except RecursionError: return n
print(sys.getrecursionlimit(), depth())
sys.setrecursionlimit(50); print(sys.getrecursionlimit(), depth())
sys.setrecursionlimit(2**31 - 1); print(sys.getrecursionlimit())`,
  "recurses in a thread with a large stack": `import sys, threading
sys.setrecursionlimit(10**6); threading.stack_size(512 * 2**20)
def total(n): return n and n + total(n - 1)
threading.Thread(target=lambda: print(total(20000))).start()`,
  "uses a pool of processes, however they are started": `import multiprocessing
def square(n): return n * n
if __name__ == "__main__":
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(1) as pool: print(pool.map(square, [2, 3]))`,
  "leaves its last work to its exit": `import atexit, sys
class Last:
    def __del__(self): print("deleted")
last = Last()
atexit.register(print, "at exit")
out = open(1, "w", closefd=False); out.write("never closed")
sys.exit("a message")`,
  "leaves a generator to be closed at its exit": `def lines():
    try: yield 1
    finally: print("closed")
kept = lines(); next(kept); raise SystemExit(3)`,
  "leaves an object to be deleted at its exit": `class Last:
    def __del__(self): print("deleted")
last = Last()`,
  "prints through the C library": "import ctypes; ctypes.CDLL(None).printf(b'from C'); raise SystemExit(4)",
  "rewraps and closes its streams": `import io, sys
sys.stdin = io.TextIOWrapper(sys.stdin.detach(), encoding="utf-8")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
print(input()); sys.stdout.close(); sys.stderr.close()`,
  "changes the library, and then crashes": `import builtins, os, sys
sys.excepthook = lambda kind, *rest: print("caught", kind.__name__)
os.chdir("/"); os.path.join = os.path.isfile = sys.exit = builtins.open = builtins.isinstance = None
raise KeyError(1)`,
  "asks what is installed": `import importlib.metadata, os
print(importlib.metadata.version("pytest"), [name for name in os.environ if "GOLDSTAR" in name or name == "PYTHONPATH"])`,
};

test.each(Object.entries(UNUSUAL))("a program that %s does the same by both routes", async (_name, source) => {
  const files = { "main.py": source };
  const wanted = ordinary(files);
  expect(wanted.stdout).not.toBe("");
  for (const route of [fast, plain]) {
    const { stdout, exit, fault } = await route.run(files, { stdin: "é\n" });
    expect({ stdout, exit, fault }).toEqual(wanted);
  }
});

function ordinary(files) {
  const options = { cwd: folder(files), input: "é\n", env: { PYTHONUTF8: "1" }, extendEnv: false };
  const { stdout, exitCode } = execaSync(PYTHON, ["main.py"], { ...options, reject: false, stripFinalNewline: false });
  return { stdout, exit: exitCode };
}

test("on the plain route, no frame lies below the program's own", async () => {
  const { stdout } = await plain.run({ "a.py": "import sys; print(sys._getframe().f_back, sys.flags.no_site)" });
  expect(stdout).toBe("None 0\n");
});

test.each([
  ["a crash", { "a.py": "import b\nb.f()", "b.py": "def f():\n    raise KeyError(1)" }],
  ["a syntax error", { "a.py": "x = 1\nif x\n" }],
  ["a missing module", { "a.py": "import helpers", "helper.py": "" }],
  ["the end of input", { "a.py": "input()" }],
  ["too large a list", { "a.py": "[0] * 10**15" }],
])("both routes say the same of %s", async (_name, files) => {
  const [one, other] = [await fast.run(files), await plain.run(files)];
  expect(one.fault ?? one.crash).toBeDefined();
  expect([other.fault, other.crash, other.exit]).toEqual([one.fault, one.crash, one.exit]);
});

test("the plain route keeps the spec's flags, seed, preload and libraries", async () => {
  const files = {
    "a.py": "import course, random, b\nprint(__debug__, course.NAME, b.N, random.random())",
    "b.py": "N = 1",
  };
  const scene = { seed: 7, preload: "import b; show(b.N); b.N = 2" };
  const seeded = (await fast.run(files, scene)).stdout.split(" ").at(-1);
  for (const flags of [["-O"], ["-O", "-E"]]) {
    const observation = await (await bench("python", { ...settings, flags, plain: true })).run(files, scene);
    expect([observation.stdout, valuesOf(observation)]).toEqual([`False CS1 2 ${seeded}`, [1]]);
  }
});

describe.each([
  ["fast", fast],
  ["plain", plain],
])("on the %s route", (_name, python) => {
  test("a dialogue sees a prompt that is not flushed", async () => {
    const session = await python.start({ "a.py": "import sys; print('?', end=''); print(repr(sys.stdin.readline()))" });
    expect((await session.reply()).text).toBe("?");
    session.send("é\r");
    expect((await session.reply()).text).toBe("'é\\r\\n'\n");
    await session.finish();
  });

  test("neither handed-in bytecode nor a package stands in for a source", async () => {
    const compile = `import importlib.util as u, marshal, sys
sys.stdout.buffer.write(u.MAGIC_NUMBER + bytes([1] + [0] * 11) + marshal.dumps(compile("N = 'bytecode'", "b", "exec")))`;
    const bytecode = execaSync(PYTHON, ["-c", compile], { encoding: "buffer", stripFinalNewline: false }).stdout;
    const files = {
      "a.py": "import b, given\nprint(b.N, given.N)\nimport c",
      "b.py": "N = 'source'",
      [`__pycache__/b.cpython-${version.split(".", 2).join("")}.pyc`]: bytecode,
      "c.pyc": bytecode,
      "given/__init__.py": "N = 'student'",
      "sitecustomize.py": "print('early')",
    };
    const { stdout, fault } = await python.run(files, { staff: { "given.py": "N = 'staff'" } });
    expect([stdout, fault.reason]).toEqual(["source staff\n", "The module c is missing."]);
  });

  test("a probe shows values whatever state the student has left", async () => {
    const source = `import os, sys
class Odd:
    __slots__ = ("x",)
    def __getattr__(self, name): raise KeyError(name)
def broken(): yield 1 / 0
sys.set_int_max_str_digits(640); os.chdir("/"); os.path.join = None; sys.stdout.close()`;
    const code = `import sys, a
for limit in (30, 2**31 - 1): sys.setrecursionlimit(limit); show([[[[[[[[[[a.Odd()]]]]]]]]]])
show(a.broken())`;
    const observation = await python.probe({ "a.py": source }, code);
    const odd = { $object: "Odd", fields: {} };
    expect(valuesOf(observation).flat(10)).toMatchObject([odd, odd, { $thrown: "ZeroDivisionError" }]);
    expect(observation.crash.location).toEqual({ file: "a.py", line: 5 });
  });

  test("a pool needs no main guard, on any version", async () => {
    const source = "import multiprocessing\nwith multiprocessing.Pool(1) as pool: print(pool.map(abs, [-2]))";
    expect((await python.run({ "a.py": source })).stdout).toBe("[2]\n");
  });

  test("a probe may call code that starts new interpreters", async () => {
    const source = `import multiprocessing
def sizes():
    with multiprocessing.get_context("spawn").Pool(1) as pool: return pool.map(abs, [-2])`;
    expect(valuesOf(await python.probe({ "a.py": source }, "import a; show(a.sizes())"))).toEqual([[2]]);
  });

  test("a standard module that the machine lacks is not the student's fault, unless the spec asks for that file", async () => {
    await expect(python.run({ "a.py": "import winsound" })).rejects.toThrow(MachineError);
    const { fault } = await python.run({ "a.py": "import winsound" }, { sources: ["a.py", "winsound.py"] });
    expect(fault.reason).toBe("winsound.py is missing.");
  });

  test("a suite is not disturbed by files that are named like the standard modules, or by pytest's settings", async () => {
    const names = execaSync(PYTHON, ["-c", "import sys; print(*sys.stdlib_module_names)"]).stdout.split(" ");
    const files = {
      ...Object.fromEntries(names.filter((name) => name[0] !== "_").map((name) => [`${name}.py`, "MINE = 1"])),
      "tox.ini": "[pytest]\naddopts = -k passes",
      "setup.cfg": "[tool:pytest]\naddopts = -k passes",
      "pyproject.toml": "[tool.pytest.ini_options]\naddopts = '-k passes'",
      "conftest.py": "collect_ignore = ['test_a.py']\nraise SystemExit",
    };
    const suite = `import unittest, queue, statistics
def test_passes(): assert queue.MINE == statistics.MINE
def test_fails(): assert {"a": ["x\\ny"]} == {"a": ["x\\nz"]}
class Old(unittest.TestCase):
    def test_fails(self): self.assertEqual([1], [2])`;
    const observation = await python.suite(files, { "test_a.py": suite }, { sources: [], limits: { files: 1000 } });
    const outcomes = valuesOf(observation).filter((value) => value !== "started");
    expect(outcomes).toMatchObject([true, { $thrown: "AssertionError" }, { $thrown: "AssertionError" }]);
  });
});

test("a function with the wrong parameters does not earn a TypeError, however it was made", async () => {
  const source = "def maker():\n    return lambda: 1\ncheck = maker()";
  const { fault } = await fast.probe({ "a.py": source }, "import a; show(attempt(a.check, 'text'))");
  expect(fault.cause).toBe("missing");
});

test("a crash in the launcher is thrown, and is never the student's", async () => {
  const code = "show.__globals__['launcher'].helper('values').any_value = None; show(1)";
  await expect(fast.probe({}, code)).rejects.toThrow(/Goldstar's own code failed.*TypeError.*values\.py/);
});

test("syntax of Python 3.12 is never a final failure, and a slip in an f-string is", async () => {
  for (const source of ['d = {"a": 1}\nprint(f"{d["a"]}")', "def first[T](items: list[T]): pass"]) {
    const { fault, exit } = await fast.run({ "a.py": source });
    expect(exit === 0 || fault.doubtful).toBe(true);
  }
  const { fault } = await fast.run({ "a.py": 'print(f"{d["a"]")' });
  expect([fault.cause, fault.doubtful]).toEqual(["does-not-compile", undefined]);
});

describe("with definitions-only", () => {
  const scene = { definitionsOnly: true };

  test("a method of a collection is not taken for the student's function or method of that name", async () => {
    const source = `class Bag:
    def update(self): pass
def add(a, b): return a + b
def get(): return input()
WORDS, NAMES = set(), {}
for word in "ab": WORDS.add(word)
WORDS.update("c")
FIRST = {"k": 1}.get("k")
for function in (add,): NAMES[function.__name__] = 1
if __name__ == "__main__": get()`;
    const observation = await fast.probe(
      { "a.py": source },
      "from a import *; show([sorted(WORDS), FIRST, [*NAMES]])",
      scene,
    );
    expect([valuesOf(observation), observation.altered]).toEqual([[[["a", "b", "c"], 1, ["add"]]], undefined]);
  });

  test("the fast route says that it left something out, and the plain route leaves out nothing", async () => {
    const files = {
      "a.py": "import b as words\nwords.load()\nname = input()\ndef count(): return len(words.ALL)",
      "b.py": "ALL = []\ndef load(): ALL.append('kiwi')",
    };
    const seen = async (route) => {
      const observation = await route.probe(files, "import a; show(a.count())", scene);
      return [valuesOf(observation), observation.altered];
    };
    expect(await seen(fast)).toEqual([[0], true]);
    expect(await seen(plain)).toEqual([[1], undefined]);
  });
});
