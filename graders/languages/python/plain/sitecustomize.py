"""The plain route for a program. Python imports this as it starts, and then runs `python3 main.py` in its own way."""

import atexit
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def report_uncaught_error():
    error = getattr(sys, "last_value", None)
    if error is not None and not isinstance(error, KeyboardInterrupt):
        launcher.report_error(error)


def import_the_machines_own():
    this = sys.modules.pop(__name__)
    try:
        import sitecustomize
    except ImportError:
        sys.modules[__name__] = this


def run_preload():
    """What ends the program here would only be printed by Python, which would then start the program all the same."""
    try:
        return launcher.run_preload()
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException as error:
        status = 1
        launcher.report_error(error)
        launcher.helper("errors").print_trace(error)
    sys.stdout.flush()
    launcher.halt(status)


del os.environ["PYTHONPATH"]
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != HERE]
import_the_machines_own()
launcher = type(sys)("goldstar_launcher")
launcher.launcher, launcher.__file__ = launcher, os.path.join(os.path.dirname(HERE), "launcher.py")
with open(launcher.__file__, "rb") as source:
    exec(compile(source.read(), launcher.__file__, "exec"), vars(launcher))

# The first handler to be registered runs last.
atexit.register(report_uncaught_error)
folder = launcher.prepare(os.path.dirname(sys.argv[0]))
run_preload()
sys.path.remove(folder)  # Python puts it back.
