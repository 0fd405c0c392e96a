"""Leaves a copy of the kernel to be forked for each probe, and makes each fork as the kernel was."""

FOLDERS = tuple(os.path.join(launcher.BOX, name, "") for name in ("work", "home", "tmp"))


def leave_copy():
    """Gives the copy's id. In a fork of the copy, it gives the task's command."""
    files, folder = list(open_files()), current_folder()
    # Python seeds its generator again in every fork.
    generator = getattr(sys.modules.get("random"), "_inst", None)
    state = generator and generator.getstate()
    made = launcher.helper("server").leave_copy()
    if isinstance(made, list):
        if generator:
            generator.setstate(state)
        reopen(files, folder)
        launcher.load_helpers()
    return made


def current_folder():
    try:
        return os.getcwd()
    except OSError:
        return launcher.WORK


def open_files():
    for descriptor in os.listdir("/proc/self/fd"):
        try:
            path = os.readlink("/proc/self/fd/" + descriptor)
        except OSError:
            continue  # It was the listing's own.
        if path.startswith(FOLDERS) and os.path.isfile(path):
            _, position, _, flags = launcher.read("/proc/self/fdinfo/" + descriptor).split()[:4]
            yield int(descriptor), path, int(flags, 8), int(position)


def reopen(files, folder):
    """Forks would share their place in a file that a cell left open, and the file itself may have been laid anew."""
    for descriptor, path, flags, position in files:
        try:
            new = os.open(path, flags & (os.O_RDWR | os.O_WRONLY | os.O_APPEND))
        except OSError:
            continue  # It was too large to keep.
        os.lseek(new, position, os.SEEK_SET)
        os.dup2(new, descriptor, inheritable=False)
        os.close(new)
    if os.path.isdir(folder):
        os.chdir(folder)
    sys.path_importer_cache.pop(launcher.WORK, None)
