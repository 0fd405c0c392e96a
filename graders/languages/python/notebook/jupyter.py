"""Stands in for what Jupyter and Colab give a notebook: magics, `display`, their modules, and a place for plots."""

import ast
from importlib.machinery import ModuleSpec

# These talk to a browser, or run another grader. They are stood in for even where they are installed.
STOOD_IN = ("IPython", "ipywidgets", "google.colab", "otter")
COLAB_FOLDERS = ("/content/", "drive/My", "gdrive/My")
MOST_FIGURES = 50
PLOTS_FOLDER = "plots"

# Pairs of a cell's number and a figure that it drew. The number is None until that cell ends.
drawn = []


class Nothing:
    """Takes any use, and does nothing."""

    def __init__(self, *args, **keywords):
        pass

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return Nothing()

    def __call__(self, *args, **keywords):
        is_decorating = len(args) == 1 and type(args[0]) is type(magic)
        return args[0] if is_decorating else Nothing()

    def __enter__(self, *_):
        return self

    __getitem__ = __setitem__ = __enter__

    def __exit__(self, *_):
        return False

    def __iter__(self):
        return iter(())

    def __mro_entries__(self, bases):
        return (Nothing,)

    def __repr__(self):
        return "<not available outside Jupyter>"


class StandIns:
    def find_spec(self, name, path=None, target=None):
        is_stood_in = any(name == one or name.startswith(one + ".") for one in STOOD_IN)
        if is_stood_in and name.partition(".")[0] not in launcher.modules_in([launcher.WORK]):
            return ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        vars(module).update(__getattr__=Nothing().__getattr__, display=display, get_ipython=get_ipython)
        if module.__name__ == "IPython":
            del module.display  # There, it is a module.
            vars(module).update(version_info=(9, 0, 0), __version__="9.0.0")
        if module.__name__ == "google.colab":
            module.files = Nothing()
            module.files.upload = uploaded


class GoogleNamespace(StandIns):
    """Comes last, since other packages may have installed `google`."""

    def find_spec(self, name, path=None, target=None):
        return ModuleSpec(name, self, is_package=True) if name == "google" else None

    def exec_module(self, module):
        pass


def install(names, path):
    global scope, notebook_path
    scope, notebook_path = names, path
    sys.meta_path[:] = [StandIns(), *sys.meta_path, GoogleNamespace()]
    vars(sys.modules["builtins"]).update(display=display, get_ipython=get_ipython, __magic__=magic)


def display(*values, **options):
    pass


def get_ipython():
    """A library that asks must behave as it does in a script."""
    return Nothing() if sys._getframe(1).f_code.co_filename == notebook_path else None


def uploaded(*args, **keywords):
    names = [name for name in sorted(os.listdir()) if os.path.isfile(name) and not name.endswith((".ipynb", ".py"))]
    return {name: launcher.read(name) for name in names}


def move_colab_paths(tree):
    """Colab makes students write where a file is in their own Drive. Here it is beside the notebook."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) is str and node.value.startswith(COLAB_FOLDERS):
            parts = node.value.split("/")
            endings = ["/".join(parts[start:]) for start in range(1, len(parts)) if parts[start]]
            found = [ending for ending in endings if os.path.exists(os.path.join(os.path.dirname(notebook_path), ending))]
            is_file = "." in parts[-1]
            node.value = found[0] if found else parts[-1] if is_file else "./"


def magic(name, argument, body=None):
    """Only those are carried out that later cells may depend on. A shell command gives no lines."""
    words = [word.strip("'\"") for word in argument.split()]
    operands = [word for word in words if not word.startswith("-")]
    if name in ("writefile", "file") and body is not None and operands:
        with open(operands[0], "a" if "-a" in words else "w", encoding="utf-8") as file:
            file.write(body + "\n")
        sys.path_importer_cache.pop(os.path.dirname(notebook_path), None)
    elif name == "run" and operands and operands[0].endswith(".py"):
        exec(launcher.compile_file(os.path.abspath(operands[0])), scope)
    elif name == "cd" and operands and os.path.isdir(operands[0]) and not os.path.isabs(operands[0]):
        os.chdir(operands[0])
    elif name == "env" and len(argument.replace("=", " ", 1).split(None, 1)) == 2:
        key, value = argument.replace("=", " ", 1).split(None, 1)
        os.environ[key] = value
    elif name == "pylab":
        exec("import numpy, matplotlib, numpy as np, matplotlib.pyplot as plt\nfrom pylab import *\nfrom numpy import *", scope)
    return []


def begin_statement():
    """In Jupyter, `show` ends a figure, and the next call starts a new one."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is not None and getattr(pyplot, "show", show) is not show:
        if scope.get("show") is pyplot.show:
            scope["show"] = show
        pyplot.show = show


def show(*args, **keywords):
    managers = getattr(sys.modules.get("matplotlib._pylab_helpers"), "Gcf", None)
    if managers is not None:
        drawn.extend([None, manager.canvas.figure] for manager in managers.get_all_fig_managers())
        del drawn[MOST_FIGURES:]
        managers.destroy_all()


def end_cell(number):
    show()
    for pair in drawn:
        pair[0] = pair[0] or number


def figures():
    return [figure for _, figure in drawn]


def save_plots():
    folder, counts = os.path.join(launcher.WORK, PLOTS_FOLDER), {}
    os.makedirs(folder, exist_ok=True)
    for number, figure in drawn:
        counts[number] = counts.get(number, 0) + 1
        try:
            figure.savefig(os.path.join(folder, "cell-%d-%d.png" % (number, counts[number])), dpi=72, bbox_inches="tight")
        except Exception:
            pass  # Jupyter could not have drawn it either.
