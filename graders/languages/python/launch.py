"""Starts a student's program, a probe or a suite: launch.py KIND [FILE or ARGUMENT ...].

Helpers load only when needed, and are never in sys.modules, so a student's files can have any name.
"""

import os
import site
import sys

SUPPORT = os.path.dirname(os.path.abspath(__file__))
BOX = os.path.dirname(SUPPORT)
WORK = os.path.join(BOX, "work")
STAFF_CODE = "<check>"
SEED = os.environ.pop("GOLDSTAR_SEED", None)
# No file of the student's can hide these: Python loads them as it starts, or a suite's result rests on them.
UNHIDDEN = {"abc", "codecs", "encodings", "io", "os", "site", "stat", "pytest", "_pytest", "unittest"}
# Modules of other systems, which the standard library tries to import.
PROBED_BY_THE_LIBRARY = {"org", "nt", "_winapi", "msvcrt", "winreg", "_wmi"}

# A program may replace a built-in, or a function of os. The helpers keep the real ones.
__builtins__ = dict(vars(sys.modules["builtins"]))
write_bytes, halt = os.write, os._exit
Module = type(sys)
launcher = sys.modules[__name__]
helpers = {}


def main(kind, operands):
    del sys.path[0]
    write(REPORT, '{"box":"%s"}' % BOX.replace("\\", "/").replace('"', '\\"'))
    site.setquit()
    site.sethelper()
    sys.meta_path.append(InstalledPackages)
    if os.environ.pop("GOLDSTAR_TALKING", None):
        helper("waiting")
    if SEED is not None:
        helper("seed")
    if has_support("own-files"):
        helper("definitions")
    if kind == "suite":
        helper("suite")
    enter_work_folder(os.path.dirname(operands[0]) if kind == "main" else "")
    # The launcher's own frames must not count against the program.
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)
    try:
        run(kind, operands)
    except (SystemExit, KeyboardInterrupt):
        raise
    except MemoryError:
        write_bytes(REPORT, b'{"error":"memory"}\n')
        halt(1)
    except BaseException as error:
        if kind in ("probe", "suite"):
            show(error)
        report(**helper("errors").describe(error))
        if kind == "main":
            helper("errors").print_trace(error)
        sys.exit(1)


def run(kind, operands):
    sys.argv[:] = operands if kind == "main" else [STAFF_CODE]
    if has_support("preload"):
        run_staff_code("preload")
    if kind == "main":
        program = sys.modules["__main__"] = Module("__main__")
        program.__file__ = os.path.join(WORK, operands[0])
        program.__builtins__ = sys.modules["builtins"]
        return exec(compile_file(program.__file__), vars(program))
    if kind == "probe":
        run_staff_code("probe")
    elif kind == "suite":
        helper("suite").run(operands)
    else:
        for name in operands:
            compile_file(name)
    report(end=True)


class InstalledPackages:
    """Python starts with -S, as a machine's .pth files can triple its start-up. The first import that fails undoes that."""

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if path is not None or name in PROBED_BY_THE_LIBRARY:
            return None
        sys.meta_path.remove(cls)
        own = [folder for folder in sys.path if folder.startswith((WORK, SUPPORT))]
        sys.path[:] = [folder for folder in sys.path if folder not in own]
        before = set(sys.modules)
        site.main()
        sys.path[:0] = own
        uncover(own, set(sys.modules) - before)
        return next(filter(None, (finder.find_spec(name, None, target) for finder in sys.meta_path)), None)


def enter_work_folder(subfolder):
    folder = os.path.normpath(os.path.join(WORK, subfolder))
    uncover([folder], list(sys.modules))
    sys.path[:0] = [folder, os.path.join(SUPPORT, "lib")]


def uncover(folders, modules):
    """A student's random.py hides the standard one, as on their own machine, even if a helper has imported that."""
    own = {name[:-3] for folder in filter(os.path.isdir, folders) for name in os.listdir(folder) if name.endswith(".py")}
    hiding = own - UNHIDDEN - set(sys.builtin_module_names)
    for name in modules:
        if name.partition(".")[0] in hiding:
            del sys.modules[name]


def run_staff_code(name):
    try:
        code = compile_file(os.path.join(SUPPORT, name), STAFF_CODE)
    except SyntaxError as error:
        report(error="staff-syntax", message=str(error))
        halt(1)
    scope = sys.modules["__%s__" % name] = Module("__%s__" % name)
    vars(scope).update(show=show, attempt=attempt, __builtins__=sys.modules["builtins"])
    scope.__file__ = os.path.join(WORK, STAFF_CODE)
    exec(code, vars(scope))


def show(value, label=None):
    values = helper("values")
    named = "" if label is None else '"label":%s,' % values.text(str(label))
    write(VALUES, '{%s"value":%s}' % (named, values.encode(value)))
    return value


def attempt(function, *args, **keywords):
    try:
        return function(*args, **keywords)
    except (MemoryError, SyntaxError, ImportError):
        raise
    except Exception as error:
        # A function that is not there must not pass for one that raises the right error.
        if helper("errors").mismatch(error):
            raise
        return error


def report(**fields):
    write(REPORT, helper("values").record(fields))


def helper(name):
    if name not in helpers:
        module = Module("goldstar_" + name)
        vars(module).update(launcher=launcher, os=os, sys=sys, __builtins__=__builtins__)
        exec(compile_file(os.path.join(SUPPORT, name + ".py")), vars(module))
        helpers[name] = module
    return helpers[name]


def has_support(name):
    return os.path.exists(os.path.join(SUPPORT, name))


def compile_file(path, name=None):
    with open(path, "rb") as file:
        return compile(file.read(), name or path, "exec", dont_inherit=True)


def channel(name):
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
    return os.open(os.path.join(BOX, "side", name), flags, 0o644)


def write(descriptor, line):
    data = (line + "\n").encode("utf-8", "surrogateescape")
    while data:
        data = data[write_bytes(descriptor, data) :]


REPORT, VALUES = channel("report"), channel("values")
main(sys.argv[1], sys.argv[2:])
