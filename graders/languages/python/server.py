"""A started interpreter that runs none of the student's code, and is forked for each task.

sandbox/fork-server.ts describes what it hears and says. A notebook's kernel leaves copies of itself resting here too.
"""

# A Python that lacks one of these does not come up, and each task then gets a new interpreter.
import _ctypes
import _signal
import atexit
import gc
import io
import resource

WAKE = {_signal.SIGUSR1}
PRCTL, FFLUSH = [_ctypes.dlsym(_ctypes.dlopen(None), name) for name in ("prctl", "fflush")]
PR_SET_DUMPABLE = 4
Generator = type(_ for _ in ())
CHANNEL = os.dup2(6, 70, inheritable=False)
os.close(6)
# Each is compiled in the fork, and only if it is needed.
RARELY_NEEDED = ("launch", "launcher", "errors")

list_folder = os.listdir
exit_status = None


def serve(modules):
    """Returns only in a fork, with its command."""
    set_traceable(False)
    _signal.pthread_sigmask(_signal.SIG_BLOCK, WAKE)
    messenger = os.fork()
    if messenger == 0:
        pass_on_orders()
    shared = [{}]
    # Registered first, so that it runs last.
    atexit.register(end_task, shared)
    launcher.import_ahead(modules)
    shared[:] = [{name: sys.modules[name] for name in sys.modules if name not in launcher.UNHIDDEN}, shared]
    say("ready %d %d" % (os.getpid(), messenger))
    unbuffered, seed, *command = rest()
    launcher.SEED = seed or None
    if unbuffered:
        sys.stdout = sys.__stdout__ = unbuffered_stream(sys.stdout)
        sys.stderr = sys.__stderr__ = unbuffered_stream(sys.stderr)
    if command[0] != "notebook":
        os.close(CHANNEL)
    # Python's own generator does this by itself in a fork.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    return command


def pass_on_orders():
    """In a process of its own, since the one that forked a task is busy waiting for it."""
    try:
        for line in open(CHANNEL, "rb"):
            order, *pids = line.split()
            for pid in pids:
                try:
                    os.kill(int(pid), _signal.SIGUSR1 if order == b"fork" else _signal.SIGKILL)
                except OSError:
                    pass  # It has ended by itself.
    finally:
        launcher.halt(0)


def leave_copy():
    """Gives the id of a copy of this process, which rests. In each fork of that copy, it gives the command."""
    _signal.pthread_sigmask(_signal.SIG_BLOCK, WAKE)
    pid = os.fork()
    if pid == 0:
        set_traceable(False)
        command = rest()[2:]
        os.close(CHANNEL)
        return command
    _signal.pthread_sigmask(_signal.SIG_UNBLOCK, WAKE)
    return pid


def rest():
    """What a task is given is read only in its fork, so that nothing of one task is here for the next."""
    # A collection in a fork would write to every object, and so copy every page.
    gc.freeze()
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    while True:
        _signal.sigwait(WAKE)
        compile_helpers()
        first = newest_pid()
        pid = os.fork()
        if pid == 0:
            return begin_task()
        status = os.waitpid(pid, 0)[1]
        say("ended %d %d" % (status, newest_pid() - first))


def compile_helpers():
    launcher.read_support()
    has_values = "probe" in launcher.HELPER_SOURCES
    for name in launcher.HELPER_SOURCES:
        if name not in RARELY_NEEDED and name not in launcher.helpers and (has_values or name != "values"):
            launcher.compile_helper(name)


def begin_task():
    set_traceable(True)
    _signal.pthread_sigmask(_signal.SIG_UNBLOCK, WAKE)
    os.chdir(launcher.WORK)
    size, seconds, input_file, *command = os.fsdecode(launcher.read(os.path.join(launcher.BOX, "request"))).split("\0")
    for kind, cap in ((resource.RLIMIT_FSIZE, size), (resource.RLIMIT_CPU, seconds)):
        try:
            resource.setrlimit(kind, (int(cap), int(cap)))
        except ValueError:
            pass  # There is no cap, or the machine has a lower one.
    # An earlier fork shared these, and may have changed that.
    for descriptor in (0, 1, 2):
        os.set_blocking(descriptor, True)
    if input_file:
        launcher.read_input_from(os.path.join(launcher.BOX, input_file))
    launcher.reopen_channels()
    return command


def unbuffered_stream(old):
    raw = io.FileIO(old.fileno(), "w", closefd=False)
    raw.name = old.name
    stream = io.TextIOWrapper(raw, old.encoding, old.errors, "\n", write_through=True)
    stream.mode = old.mode
    return stream


def begin_students_code():
    global first_descriptors
    gc.freeze()
    first_descriptors = set(list_folder("/proc/self/fd"))


def end_task(shared):
    """Taking the interpreter apart costs more than most programs do, so it is left out where nobody could tell."""
    try:
        if exit_status is not None and not has_work_left():
            for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                stream.flush()
            _ctypes.call_function(FFLUSH, (0,))
            launcher.halt(exit_status)
    except Exception:
        pass  # Python's own ending deals with it.
    # The packages are spared even so. `shared` holds itself, so it is never freed.
    for name in shared[0]:
        if sys.modules.get(name) is shared[0][name]:
            del sys.modules[name]


def has_work_left():
    """The program has left a file open, or an object that does something when it is freed."""
    if set(list_folder("/proc/self/fd")) != first_descriptors:
        return True
    made = gc.get_objects()
    kinds = {kind for kind in set(map(type, made)) if any("__del__" in vars(parent) for parent in kind.__mro__)}
    return bool(kinds) and not all(is_finished(one) for one in made if type(one) in kinds)


def is_finished(value):
    return value.gi_frame is None if type(value) is Generator else type(value).__module__ == "_io" and value.closed


def note_exit(code):
    global exit_status
    if code is None or (type(code) is int and 0 <= code < 256):
        exit_status = code or 0


def set_traceable(traceable):
    """A task runs as the same user as the resting processes, and must not be able to write to their memory."""
    _ctypes.call_function(PRCTL, (PR_SET_DUMPABLE, int(traceable), 0, 0, 0))


def newest_pid():
    return int(launcher.read("/proc/loadavg").split()[4])


def say(line):
    launcher.write(CHANNEL, line)
