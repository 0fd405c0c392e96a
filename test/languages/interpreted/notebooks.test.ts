import { beforeAll, describe, expect, test } from "vitest";
import { courseWith, outcomes } from "../../support/assignment.ts";
import { checkJson, checksIn, folder } from "../../support/cli.ts";
import { bench, valuesOf } from "../bench.ts";

/** A cell is its code, or [code, ...tags]. One that starts with "md:" is Markdown. */
function notebook(...cells) {
  const saved = cells.map((cell) => {
    const [source, ...tags] = [cell].flat();
    const outputs = [{ output_type: "stream", name: "stdout", text: "saved" }];
    const kind = source.startsWith("md:") ? "markdown" : "code";
    return { cell_type: kind, metadata: { tags }, source: source.replace(/^md:/, "").split(/(?<=\n)/), outputs };
  });
  return JSON.stringify({ cells: saved, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

const TROUBLED = notebook(
  "md:# Lab",
  "import no_such_package as ns, math\nns.set()\nroot = math.sqrt(16)",
  "total = ...",
  "total = 6\nitems = [1, 2]",
  ["total = 'reused'\nmarked = 1", "q1"],
  "marked = 2\nbefore = 1\nratio = 1 / 0\nlater = 2\nitems.append(3)",
  "half = ratio / 2",
  "def broken(x)\n    return x",
  "def fine(): return 'fine'\nwhile True:\n    try: pass\n    except BaseException: pass\nspun = 1",
  "name = input('Name? ')\ndef greet(): return 'hello'",
  "import os\nos._exit(0)",
  "md:def hidden_away(): pass",
  ["root = 'skipped'", "otter_ignore"],
  "def scaled(x):\n    return x * ratio\nlast = 'last'\nsum = 3\ndef show(x): return 'theirs'",
);

const probe = (id, code, value, more = {}) => ({ id, probe: code, expect: { values: [value] }, ...more });
const CHECKS = [
  probe("past-import", "show(root)", 4),
  probe("defines", "show(total)", 6, { after: { defines: "total" } }),
  probe("reused", "show(total)", "reused"),
  probe("tagged", "show(marked)", 1, { after: { tag: "q1" }, hidden: true }),
  probe("untagged", "show(marked)", 1, { after: { tag: "q9" } }),
  probe("too-early", "show(total)", 7, { after: { defines: ["total", "items"] } }),
  probe("kept", "show([before, fine(), greet(), last])", [1, "fine", "hello", "last"]),
  probe("raised", "show(later)", 2),
  probe("knock-on", "show(half)", 1),
  probe("changed", "show(items)", [1, 2, 3]),
  probe("looked-up", "show(scaled(1))", 1),
  probe("unparsed", "show(broken(1))", 1),
  probe("endless", "show(spun)", 1),
  probe("typed", "show(name)", "x"),
  probe("as-text", "show(hidden_away())", null),
  probe("own-names", "import lab\nshow([sum([sum, 1]), lab.show(0)])", [4, "theirs"]),
];

describe.each([
  ["with forks", {}],
  ["with no fork, as on Windows", { GOLDSTAR_NO_PROC: "windows" }],
])("a notebook with every kind of trouble, %s", (_name, env) => {
  let checks = {};
  let result = {};
  beforeAll(async () => {
    const chosen = env.GOLDSTAR_NO_PROC ? [1, 3, 6, 12].map((at) => CHECKS[at]) : CHECKS;
    const time = env.GOLDSTAR_NO_PROC ? "1s" : "500ms";
    const { root } = courseWith(`language: python\nfiles: [lab.ipynb]\nlimits: { time: ${time} }
rubric: [{ id: a, points: 1, checks: ${JSON.stringify(chosen)} }]\n`);
    const args = ["demo", folder({ "Copy of Lab (1).ipynb": TROUBLED }), "--reveal", "all"];
    result = await checkJson(args, { cwd: root, env });
    checks = checksIn(result);
  });

  test("loses only what needed a cell that failed", () => {
    expect(outcomes(checks)).toMatchObject({
      "a/defines": "passed",
      "a/tagged": "passed",
      "a/kept": "passed",
      "a/endless": "timeout",
    });
    expect(checks["a/endless"]).toMatchObject({ location: { file: "lab.ipynb", cell: 9, line: 2 } });
    expect(checks["a/endless"].reason).toMatch(/^Cell 9 did not finish/);
    expect(Object.values(result.secondOpinions ?? {}).filter(({ outcome }) => outcome !== "agreed")).toEqual([]);
  });

  if (env.GOLDSTAR_NO_PROC) return;

  test("passes over a missing package, skips tagged cells, and keeps the probe's own names", () => {
    expect(outcomes(checks)).toMatchObject({
      "a/past-import": "passed",
      "a/reused": "passed",
      "a/own-names": "passed",
    });
  });

  test.each([
    ["raised", "crash", "Cell 6 crashed with ZeroDivisionError.", /needs "later", which depends on cell 6\./, [6, 3]],
    [
      "knock-on",
      "crash",
      "Cell 6 crashed with ZeroDivisionError.",
      /cell 7, and that cell failed because cell 6/,
      [6, 3],
    ],
    ["unparsed", "does-not-compile", "Cell 8 has a syntax error.", /needs "broken"/, [8, 1]],
    ["typed", "crash", "Cell 10 crashed with EOFError.", /Nobody can type/, [10, 1]],
    ["looked-up", "crash", "The program crashed with NameError.", /uses "ratio".*Cell 6 crashed.* at line 3/, [14, 2]],
  ])("names the cell and the line for the check %s", (id, cause, reason, advice, [cell, line]) => {
    expect(checks[`a/${id}`]).toMatchObject({ cause, reason, location: { file: "lab.ipynb", cell, line } });
    expect(checks[`a/${id}`].advice).toMatch(advice);
    expect(checks[`a/${id}`].detail).toContain(`cell ${cell}, line ${line}`);
  });

  test.each([
    ["changed", "wrong-output", /uses "items".*Cell 6 crashed with ZeroDivisionError at line 3 \(division by zero\)/],
    ["untagged", "wrong-output", /No cell has the tag "q9"/],
    ["too-early", "wrong-output", /right after cell 4, the first to define "total" and "items"/],
    ["as-text", "missing", /Cell 12 defines "hidden_away", but it is a text cell/],
  ])("says what may be behind the check %s", (id, cause, advice) => {
    expect([checks[`a/${id}`].cause, checks[`a/${id}`].advice]).toEqual([cause, expect.stringMatching(advice)]);
  });
});

const settings = { entries: ["suite"] };
const [fast, plain] = [await bench("python", settings), await bench("python", { ...settings, plain: true })];

describe.each([
  ["fast", fast],
  ["plain", plain],
])("on the %s route", (_name, python) => {
  test("what only Jupyter and Colab have does no harm", async () => {
    const lab = notebook(
      "%matplotlib inline\n!pip install x \\\n  y\npip install z\nlen?\nlisting = !ls\n%time a = 7 \\\n  % 4",
      "%%time\nb = (9\n% 5)\ntext = '''\n!kept\n'''",
      "%%bash\nrm -rf .",
      "%timeit max(1,\n    2)",
      "%%writefile helper.py\nC = 'written'",
      `from google.colab import drive, files\ndrive.mount('/content/drive')\nimport otter; grader = otter.Notebook()
from IPython.display import display, HTML, Image; display(HTML('<b>')); get_ipython().run_line_magic('a', 'b')
from ipywidgets import interact\n@interact(x=1)\ndef d(x): return x\nfrom helper import C\ngrader.check("q1")`,
      "import asyncio\nasync def get():\n    await asyncio.sleep(0)\n    return 'awaited'\ne = await get()",
      "  f = files.upload()['data.csv'].decode()",
      "os = __import__('os'); top = '/content/drive/My Drive/cs 1'\nf += open(os.path.join(top, 'data.csv')).read()",
      "f += open('/content/drive/MyDrive/cs1/data.csv').read()",
    );
    const code = "import inspect; show([listing, a, b, text, C, d(1), e, f, inspect.getsource(get)[:9]])";
    const observation = await python.probe({ "lab.ipynb": lab, "data.csv": "1,2" }, code);
    expect(valuesOf(observation)).toEqual([[[], 3, 4, "\n!kept\n", "written", 1, "awaited", "1,21,21,2", "async def"]]);
    const { exit, crash } = await python.run({ "lab.ipynb": lab, "data.csv": "1,2" });
    expect([exit, crash]).toEqual([0, undefined]);
  });

  test("a run has what the cells print, and not what was saved; a failed cell sets its exit status", async () => {
    const lab = notebook("print(input())\n5", "print('a', end='')\nwhile True: print('x' * 999)", "print('end')");
    const { stdout, exit, crash } = await python.run({ "lab.ipynb": lab }, { stdin: "typed\n" });
    expect([stdout, exit, crash.reason]).toEqual(["typed\naend\n", 1, "Cell 2 printed more than 1 MB."]);
  });

  test("it runs in its own folder; what `preload` shows comes first, and its error ends the probe", async () => {
    const files = { "w1/lab.ipynb": notebook("from b import *"), "w1/b.py": "x = len(open('c').read())", "w1/c": "ab" };
    expect(valuesOf(await python.probe(files, "show(x)", { preload: "show(1)" }))).toEqual([1, 2]);
    const broken = await python.probe(files, "show(x)", { preload: "show(1); 1 / 0" });
    expect(valuesOf(broken)).toMatchObject([1, { $thrown: "ZeroDivisionError" }]);
  });

  test("a dialogue talks to the cells", async () => {
    const program = await python.start({ "lab.ipynb": notebook("1 / 0", "print(input('?') * 2)") });
    expect((await program.reply()).text).toBe("?");
    program.send("ab");
    expect((await program.reply()).text).toBe("abab\n");
    expect((await program.finish()).crash.location).toEqual({ file: "lab.ipynb", cell: 1, line: 1 });
  });

  test("a suite imports the notebook by its name", async () => {
    const tests =
      "from lab_1 import double\ndef test_right(): assert double(2) == 4\ndef test_wrong(): assert double(1) == 3";
    const files = { "lab-1.ipynb": notebook("1 / 0", "def double(x): return 2 * x") };
    const results = valuesOf(await python.suite(files, { "test_lab.py": tests })).filter((one) => one !== "started");
    expect(results).toMatchObject([true, { $thrown: "AssertionError" }]);
  });

  test("a check of syntax reads every cell and every other file, and runs none", async () => {
    const good = notebook("!ls\nraise SystemExit(3)");
    expect(await python.compile({ "lab.ipynb": good })).toMatchObject({ exit: 0 });
    expect((await python.compile({ "lab.ipynb": good, "b.py": "(" })).fault.reason).toBe("b.py has a syntax error.");
    const { fault } = await python.compile({ "lab.ipynb": notebook("x = 1", "y = 1\nreturn y") });
    expect(fault).toMatchObject({ cause: "does-not-compile", location: { cell: 2, line: 2 } });
  });
});

describe("probes are forked from one run of the notebook", () => {
  test("and cannot affect each other by a name, a file, a place in a file or a random number", async () => {
    const lab = notebook(
      "import os, random\nrun = os.urandom(8).hex(); items = []; random.seed(1)",
      "os.makedirs('out/empty'); open('out/a.txt', 'w').write('one\\ntwo\\nthree\\n'); os.remove('gone.txt')",
      "file = open('out/a.txt', 'rb', 0); file.readline(); os.chdir('out')",
    );
    const code =
      `show([run, items[:], file.readline().decode(), sorted(os.listdir()), os.listdir('..'), random.random()])
items.append(1); open('a.txt', 'a').write('more'); open('b.txt', 'w').close(); os.rmdir('empty')`.replace(
        "os.listdir('..')",
        "sorted(os.listdir('..'))",
      );
    const [first, second] = await fast.probes({ "lab.ipynb": lab, "gone.txt": "" }, [{ code }, { code }]);
    const seen = [expect.any(String), [], "two\n", ["a.txt", "empty"], ["lab.ipynb", "out"], 0.13436424411240122];
    expect(valuesOf(first)).toEqual([seen]);
    expect([valuesOf(second), second.files]).toEqual([valuesOf(first), first.files]);
    expect(first.files).toEqual({ "out/a.txt": "one\ntwo\nthree\nmore", "out/b.txt": "" });
  });

  test("in which no hidden probe is to be found", async () => {
    const lab = notebook(`import os
def everything():
    paths = [os.path.join(top, name) for top, _, names in os.walk('..') for name in names if name != 'lab.ipynb']
    return b''.join(open(path, 'rb').read() for path in paths)
early = everything()`);
    const probes = [
      { code: "show(b'SECRET-' + b'INPUT' in early + everything())" },
      { code: "'SECRET-INPUT'; show(b'SECRET-INPUT' in everything())", hidden: true },
    ];
    expect((await fast.probes({ "lab.ipynb": lab }, probes)).flatMap(valuesOf)).toEqual([false, true]);
  });

  test("and each cell has the whole time limit, while memory that a cell keeps is blamed on that cell", async () => {
    const burn =
      "import time\nend = time.process_time() + 0.25\nwhile time.process_time() < end: pass\nn = globals().get('n', 0) + 1";
    const lab = notebook(burn, burn, "big = b'x' * 80 * 2**20\nsmall = 1", "after = 1");
    const limits = { time: 400, memory: 64 * 2 ** 20 };
    const [kept, lost] = await fast.probes({ "lab.ipynb": lab }, [{ code: "show([n, after])" }, { code: "big" }], {
      limits,
    });
    expect(valuesOf(kept)).toEqual([[2, 1]]);
    expect(lost.fault).toMatchObject({ cause: "memory-limit", reason: "Cell 3 needed more than 64 MB of memory." });
  });
});

test("plots are kept, one for each figure, and a probe can look at them", async () => {
  const python = await bench("python", { packages: ["matplotlib"] });
  const lab = notebook(
    "import matplotlib.pyplot as plt",
    "plt.title('a'); plt.show()\nplt.title('b')",
    "plt.plot([1])",
  );
  const code = "show([figure.axes[0].get_title() for figure in figures()])";
  const { files, values } = await python.probe({ "lab.ipynb": lab }, code, { plots: true });
  expect(values).toEqual([{ value: ["a", "b", ""] }]);
  expect(Object.keys(files)).toEqual(["plots/cell-2-1.png", "plots/cell-2-2.png", "plots/cell-3-1.png"]);
  expect(files["plots/cell-2-1.png"].slice(1, 4)).toBe("PNG");
});

test("a notebook of format 3 or with NaN in its JSON runs, a damaged one waits for a person, and a renamed script does not", async () => {
  const old = JSON.stringify({ nbformat: 3, worksheets: [{ cells: [{ cell_type: "code", input: ["x = 1"] }] }] });
  const run = (text) => fast.probe({ "lab.ipynb": text }, "show(x)");
  expect(valuesOf(await run(`\ufeff${old}`))).toEqual([1]);
  const charted = notebook('x = "NaN"').replace('"metadata": {}', '"metadata": { "data": [NaN, -Infinity] }');
  expect(valuesOf(await run(charted))).toEqual(["NaN"]);
  expect((await run(old.slice(0, -9))).fault).toMatchObject({ cause: "does-not-compile", doubtful: true });
  const { fault } = await run("x = 1");
  expect([fault.reason, fault.doubtful]).toEqual([expect.stringMatching(/^lab.ipynb is not a notebook/), undefined]);
});
