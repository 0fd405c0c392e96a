"""What both routes share: launch.py and plain/sitecustomize.py each load this, as the module `launcher`.

It and its helpers are never in sys.modules, so a student's files can have any name. A helper loads only when needed,
and is given `launcher`, `os` and `sys`.
"""

import os
import sys

SUPPORT = os.path.dirname(os.path.abspath(__file__))
BOX = os.path.dirname(SUPPORT)
WORK = os.path.join(BOX, "work")
STAFF_CODE = "<check>"
SEED = os.environ.pop("GOLDSTAR_SEED", None)
PLAIN = os.environ.pop("GOLDSTAR_PLAIN", None) is not None
# No file of the student's can hide these, since Python loads them as it starts.
UNHIDDEN = {*sys.builtin_module_names, *sys.modules}
LARGEST_LIMIT = 2**31 - 1

# A program may replace a built-in, or a function of os or sys. The helpers keep the real ones.
__builtins__ = dict(vars(sys.modules["builtins"]))
write_bytes, halt, process_id = os.write, os._exit, os.getpid
get_recursion_limit, set_recursion_limit = sys.getrecursionlimit, sys.setrecursionlimit
Module = type(sys)
helpers, compiled_helpers, channels = {}, {}, {}


def prepare(subfolder):
    """All that comes before the student's code. If this fails there is no first record, and the fault is Goldstar's.

    It gives the program's folder, which it has put first on the import path.
    """
    load_helpers()
    folder = os.path.normpath(os.path.join(WORK, subfolder))
    sys.path[:0] = [folder, os.path.join(SUPPORT, "lib")]
    uncover(sys.path[:2], list(sys.modules))
    write(REPORT, '{"box":"%s"}' % BOX.replace("\\", "/").replace('"', '\\"'))
    return folder


def load_helpers():
    for name in ("waiting", "forking", "seed", "definitions", "probe", "suite", "kernel"):
        if name in HELPER_SOURCES:
            helper(name)


def import_ahead(modules):
    """Before the student's folder is on the path. A module that fails here fails again for a program that imports it."""
    for name in modules:
        try:
            __import__(name)
        except Exception:
            pass


def run_preload():
    if "preload" in SUPPORT_FILES:
        helper("probe").run_staff_code("preload")


def uncover(folders, modules):
    """A student's random.py hides the standard one, as on their own machine, even if a helper has imported that."""
    hiding = modules_in(folders)
    for name in modules:
        if name.partition(".")[0] in hiding:
            del sys.modules[name]


def hidden_standard_modules():
    return modules_in([WORK]) & getattr(sys, "stdlib_module_names", set())


def modules_in(folders):
    paths = [os.path.join(folder, name) for folder in filter(os.path.isdir, folders) for name in os.listdir(folder)]
    found = [path for path in paths if path.endswith(".py") or os.path.isfile(os.path.join(path, "__init__.py"))]
    return {os.path.splitext(os.path.basename(path))[0] for path in found} - UNHIDDEN


def report_error(error):
    if isinstance(error, MemoryError):
        write_bytes(REPORT, b'{"error":"memory"}\n')
        halt(1)
    report(**own_work(lambda: helper("errors").describe(error)))


def report(**fields):
    if process_id() == LAUNCHED:
        write(REPORT, own_work(lambda: helper("values").record(fields)))


def own_work(function):
    """Runs Goldstar's code amid the student's, with room to recurse. Its failure must never pass for theirs."""
    limit = get_recursion_limit()
    set_recursion_limit(min(limit + 2000, LARGEST_LIMIT))
    try:
        return function()
    except MemoryError:
        raise
    except Exception as error:
        if any(code is students_work.__code__ for code, _ in frames_of(error)):
            raise
        give_up(error)
    finally:
        set_recursion_limit(limit)


def students_work(function, *args):
    """Marks a call from `own_work` that may run the student's code, such as a generator."""
    return function(*args)


def give_up(error):
    code, line = frames_of(error)[-1]
    message = "%s at %s:%s" % (ascii(error)[:300], ascii(code.co_filename.rpartition(os.sep)[2])[1:-1], line)
    write(REPORT, '{"error":"launcher","message":"%s"}' % message.replace("\\", "/").replace('"', "'"))
    halt(1)


def frames_of(error):
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame.f_code, trace.tb_lineno))
        trace = trace.tb_next
    return frames


def helper(name):
    if name not in helpers:
        module = Module("goldstar_" + name)
        vars(module).update(launcher=launcher, os=os, sys=sys, __builtins__=__builtins__)
        exec(compile_helper(name), vars(module))
        helpers[name] = module
    return helpers[name]


def compile_helper(name):
    if name not in compiled_helpers:
        compiled_helpers[name] = compile(HELPER_SOURCES[name], SUPPORT_FILES[name + ".py"], "exec", dont_inherit=True)
    return compiled_helpers[name]


def read_support():
    """The helpers are read now, since a program may leave no file that can be opened."""
    global SUPPORT_FILES, HELPER_SOURCES
    SUPPORT_FILES = {name: SUPPORT + os.sep + name for name in os.listdir(SUPPORT)}
    known = HELPER_SOURCES
    programs = [name[:-3] for name in SUPPORT_FILES if name.endswith(".py")]
    HELPER_SOURCES = {name: known.get(name) or read(SUPPORT_FILES[name + ".py"]) for name in programs}


def read_input_from(path):
    """Makes this file the standard input, as if the program had started with it."""
    descriptor, old = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), sys.__stdin__
    os.dup2(descriptor, 0)
    os.close(descriptor)
    newline = None if os.name == "nt" else "\n"
    sys.stdin = sys.__stdin__ = open(0, "r", -1, old.encoding, old.errors, newline, closefd=False)
    sys.stdin.buffer.raw.name = "<stdin>"


def compile_file(path, name=None):
    return compile(read(path), name or path, "exec", dont_inherit=True)


def read(path):
    with open(path, "rb") as file:
        return file.read()


def channel(name):
    """Its descriptor is a high one, so that the program's own files get the numbers that they usually do."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
    first = os.open(os.path.join(BOX, "side", name), flags, 0o644)
    descriptor = os.dup2(first, channels.setdefault(name, 60 + len(channels)), inheritable=False)
    os.close(first)
    return descriptor


def reopen_channels():
    """For a fork that is a task of its own, in a box that has been emptied."""
    global LAUNCHED
    LAUNCHED = process_id()
    for name in channels:
        channel(name)


def write(descriptor, line):
    data = (line + "\n").encode("utf-8", "surrogateescape")
    while data:
        data = data[write_bytes(descriptor, data) :]


LAUNCHED, HELPER_SOURCES = process_id(), {}
read_support()
REPORT = channel("report")
