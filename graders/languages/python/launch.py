"""Starts a program as Python would, or runs a probe, a suite or a check of syntax: launch.py KIND [FILE or ARGUMENT ...].

`notebook` before the kind runs a notebook's cells first. `serve MODULE ...` imports those, and forks for each task.
"""

MAIN_ATTRIBUTES = {name: value for name, value in globals().items() if name.startswith("__")}

import os
import site
import sys

# Modules of other systems, which the standard library tries to import.
PROBED_BY_THE_LIBRARY = {"org", "nt", "_winapi", "msvcrt", "winreg", "_wmi"}
# What lies below a program's own first frame. Before 3.12, the call of exec counts too.
OWN_FRAMES = 4 if sys.version_info < (3, 12) else 3

launcher = type(sys)("goldstar_launcher")
launcher.launcher, launcher.__file__ = launcher, os.path.join(os.path.dirname(__file__), "launcher.py")
with open(launcher.__file__, "rb") as source:
    exec(compile(source.read(), launcher.__file__, "exec"), vars(launcher))
__builtins__ = launcher.__builtins__


def main(kind, operands):
    sys.path[:] = [folder for folder in sys.path if folder != launcher.SUPPORT]
    if sys.flags.no_site:
        site.setquit()
        site.setcopyright()
        site.sethelper()
    if kind == "serve":
        kind, *operands = launcher.helper("server").serve(operands)
    if sys.flags.no_site:
        sys.meta_path.append(InstalledPackages(sys.path[:]))
    launcher.prepare(os.path.dirname(operands[0]) if kind == "main" else "")
    discount_own_frames()
    in_notebook = kind == "notebook"
    if in_notebook:
        kind, *operands = operands
    if "server" in launcher.helpers:
        launcher.helper("server").begin_students_code()
    try:
        sys.argv[:] = operands if kind == "main" else [launcher.STAFF_CODE]
        # multiprocessing runs the main module's file again in a new process, so that must never be this one.
        sys.modules["__main__"] = launcher.Module("__main__")
        launcher.run_preload()
        if in_notebook:
            kind, *operands = launcher.helper("kernel").run([kind, *operands])
        return run(kind, operands)
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as caught:
        error = caught
    if kind in ("probe", "suite") and not isinstance(error, MemoryError):
        launcher.helper("probe").show(error)
    launcher.report_error(error)
    if kind == "main":
        launcher.helper("errors").print_trace(error)
    raise SystemExit(1)


def run(kind, operands):
    if kind == "main":
        program = sys.modules["__main__"]
        path = os.path.join(launcher.WORK, operands[0])
        loader = type(__loader__)("__main__", path)
        vars(program).update(MAIN_ATTRIBUTES, __doc__=None, __file__=path, __loader__=loader)
        return exec(launcher.compile_file(path), vars(program))
    if kind == "probe":
        launcher.helper("probe").run_staff_code("probe")
    elif kind == "suite":
        launcher.helper("suite").run(operands)
    else:
        for name in operands:
            launcher.compile_file(name)
    launcher.report(end=True)
    if kind == "suite":
        launcher.halt(0)  # A thread that a test left running would keep the process from ending.


class InstalledPackages:
    """Python starts with -S, as a machine's .pth files can triple its start-up. The first need of a package undoes that."""

    def __init__(self, standard_path):
        self.standard_path = standard_path

    def find_spec(self, name, path=None, target=None):
        if path is not None or name in PROBED_BY_THE_LIBRARY:
            return None
        self.add_to_path()
        return next(filter(None, (finder.find_spec(name, None, target) for finder in sys.meta_path)), None)

    def find_distributions(self, context):
        self.add_to_path()
        return sys.modules["importlib.metadata"].distributions(context=context)

    def add_to_path(self):
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        path, before = sys.path[:], set(sys.modules)
        sys.path[:] = self.standard_path
        site.main()
        sys.path[:] = path + [folder for folder in sys.path if folder not in path]
        launcher.uncover([folder for folder in path if str(folder).startswith(launcher.BOX)], set(sys.modules) - before)


def discount_own_frames():
    """The program can recurse as deep as its limit says, whatever limit it sets."""
    asked = launcher.get_recursion_limit()

    def getrecursionlimit():
        return asked

    def setrecursionlimit(limit):
        nonlocal asked
        launcher.set_recursion_limit(limit)
        asked = launcher.get_recursion_limit()
        launcher.set_recursion_limit(min(asked + OWN_FRAMES, launcher.LARGEST_LIMIT))

    setrecursionlimit(asked)
    sys.getrecursionlimit, sys.setrecursionlimit = getrecursionlimit, setrecursionlimit


def note_exit(code):
    for name in ("kernel", "server"):
        if name in launcher.helpers:
            launcher.helper(name).note_exit(code)


try:
    main(sys.argv[1], sys.argv[2:])
except SystemExit as leaving:
    note_exit(leaving.code)
    raise
note_exit(0)
