import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "../bench.ts";

// At the level `user`, a Python in a closed home folder cannot run.
process.env.PATH = `/usr/bin:${process.env.PATH}`;

const LEVELS = process.getuid() === 0 ? ["namespaces", "user", "none"] : ["namespaces", "none"];
/** Tells one started interpreter from another, even where both have the same id in a box of their own. */
const PARENT = `import os
parent = open("/proc/%d/stat" % os.getppid()).read()
print("python" in parent, parent.split()[21], id(os))`;

describe.each(LEVELS)("at the level %s, a student's checks are forks of one interpreter", async (level) => {
  const python = await bench("python", { level });
  const run = (source, scene) => python.run({ "a.py": source, "data/n.txt": "1" }, scene);
  const parent = async () => (await run(PARENT)).stdout;

  test("that leave nothing behind for the next", async () => {
    const before = await parent();
    expect(before).toMatch(/^True /);
    const messy = await run(`import builtins, os, sys, time
builtins.left = sys.left = os.environ["LEFT"] = "x"
was = os.stat("data/n.txt")
open("data/n.txt", "w").write("2"); os.utime("data/n.txt", ns=(was.st_atime_ns, was.st_mtime_ns))
for path in ("new.txt", os.environ["TMPDIR"] + "/t", os.environ["HOME"] + "/h", "../support/errors.py"):
    open(path, "w").write("raise SystemExit(9)")
os.makedirs("empty/deep"); os.chmod("data", 0o500); os.set_blocking(1, False); os.chdir("/")
if os.fork() == 0:
    os.setsid()
    for _ in range(300): time.sleep(0.01); os.write(1, b"late")`);
    expect([messy.exit, messy.files["new.txt"]]).toEqual([0, "raise SystemExit(9)"]);
    const { stdout, crash } = await run(`import builtins, os, sys, time
time.sleep(0.05); open("data/mine", "w").close()
print(hasattr(builtins, "left"), hasattr(sys, "left"), "LEFT" in os.environ, open("data/n.txt").read(), os.get_blocking(1))
print(sorted(os.listdir()), os.listdir(os.environ["TMPDIR"]), os.listdir(os.environ["HOME"])); {}[1]`);
    expect(stdout).toBe("False False False 1 True\n['a.py', 'data'] [] []\n");
    expect(crash.reason).toBe("The program crashed with KeyError.");
    expect(await parent()).toBe(before);
  });

  test("that each have the whole of the limits, and survive another's passing them", async () => {
    const before = await parent();
    const limits = { time: 300 };
    const burn = "import time\nwhile time.process_time() < 0.18: pass";
    const causes = [];
    for (const source of [burn, burn, "while True: pass", "while True: print('x' * 999)", "import os; os.abort()", ""])
      causes.push((await run(source, { limits })).fault?.cause);
    expect(causes).toEqual([undefined, undefined, "timeout", "output-limit", "crash", undefined]);
    expect(await parent()).toBe(before);
  });

  test("of which a dialogue can be left waiting, or leave its line unread", async () => {
    const before = await parent();
    const waiting = await python.start({ "a.py": "while True: print(input('?'))" });
    await waiting.reply();
    waiting.send("one");
    expect(await waiting.reply()).toMatchObject({ text: "one\n?", waiting: true });
    expect(await waiting.finish()).toMatchObject({ exit: null });
    expect(await parent()).toBe(before);

    const hasty = await python.start({ "a.py": "import os; os.read(0, 1)" });
    await hasty.reply();
    hasty.send("unread");
    await hasty.reply();
    await hasty.finish();
    const next = await python.start({ "a.py": "print(input())" });
    expect(await next.reply()).toMatchObject({ text: "", waiting: true });
    await next.finish();
  });

  test("and one that ends the interpreter costs only itself", async () => {
    const { fault } = await run("import os, time; os.kill(os.getppid(), 9); time.sleep(5)");
    expect(fault).toMatchObject({ cause: "crash", killed: true });
    expect((await run("print(1)")).stdout).toBe("1\n");
  });
});

describe("the interpreter that is forked", async () => {
  const python = await bench("python", { packages: ["numpy"] });

  test("has the spec's packages, and an unseeded generator differs in each fork", async () => {
    const code = "import sys; show('numpy' in sys.modules); import numpy, random; show(numpy.random.rand())";
    const [first, second] = [valuesOf(await python.probe({}, code)), valuesOf(await python.probe({}, code))];
    expect([first[0], second[0], first[1] === second[1]]).toEqual([true, true, false]);
  });

  test("is closed to its forks", async () => {
    const code = "import os; show(attempt(open, '/proc/%d/mem' % os.getppid(), 'r+b')); open('/proc/self/mem').close()";
    const observation = await python.probe({}, code);
    expect([valuesOf(observation), observation.crash]).toMatchObject([[{ $thrown: "PermissionError" }], undefined]);
  });

  test("counts neither as a process of the program's, nor towards its memory", async () => {
    const lone = await bench("python");
    const limits = { processes: 1, memory: 64 * 2 ** 20 };
    const holding = (megabytes, seconds) => `import time; kept = b'x' * ${megabytes} * 2**20; time.sleep(${seconds})`;
    expect((await lone.run({ "a.py": holding(55, 0.3) }, { limits })).fault).toBeUndefined();
    expect((await lone.run({ "a.py": holding(70, 20) }, { limits })).fault.cause).toBe("memory-limit");
  });

  test("lets a file that was never closed be written out at the end", async () => {
    const { files } = await python.run({ "a.py": "import numpy\nout = open('o.txt', 'w'); out.write('kept')" });
    expect(files).toEqual({ "o.txt": "kept" });
  });
});
