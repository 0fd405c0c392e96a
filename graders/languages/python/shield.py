"""For a suite beside a student's `inspect.py`: the tests import that, and pytest must still get the standard one."""

builtins = sys.modules["builtins"]
real_import = builtins.__import__
HIDDEN = launcher.hidden_standard_modules()
STANDARD_PATH = sys.path[:]


def hidden_modules():
    return {name: module for name, module in sys.modules.items() if name.partition(".")[0] in HIDDEN}


def swap():
    """Goes from the student's modules and path to the standard ones, or back."""
    global other_modules, other_path
    current = hidden_modules()
    for name in current:
        del sys.modules[name]
    sys.modules.update(other_modules)
    other_modules, other_path, sys.path = current, sys.path, other_path


def shielded_import(name, globals=None, locals=None, fromlist=(), level=0):
    caller = sys._getframe(1).f_code.co_filename
    # Native code passes a list, and then looks in sys.modules for what it imported.
    is_library = os.path.isabs(caller) and not caller.startswith(launcher.BOX) and fromlist != []
    if not is_library or sys.path is STANDARD_PATH:
        return real_import(name, globals, locals, fromlist, level)
    swap()
    try:
        return real_import(name, globals, locals, fromlist, level)
    finally:
        swap()


other_modules, other_path = hidden_modules(), STANDARD_PATH
builtins.__import__ = shielded_import
