"""Runs pytest, which also finds unittest's tests, and shows when each test starts and how it went."""

os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
import unittest

import pytest

# No settings file of the student's is read. Nothing is captured, so that a flood meets the limit on output.
OPTIONS = ["-c", os.devnull, "--rootdir", launcher.WORK, "--confcutdir", launcher.WORK, "--capture=no", "--tb=no"]
# These write files, or take over the process.
for plugin in ("cacheprovider", "debugging", "faulthandler", "junitxml", "doctest", "pastebin"):
    OPTIONS += ["-p", "no:" + plugin]

# A suite's result rests on these, so no file of the student's may stand in for them.
launcher.UNHIDDEN |= {"pytest", "_pytest", "pluggy", "unittest", "copyreg", "importlib", "typing", "warnings"}
DONE = set(launcher.read(launcher.SUPPORT_FILES["skip"]).decode("utf-8").split("\0"))
gradescope = launcher.helper("gradescope")
show = launcher.helper("probe").show
swap_modules = launcher.helper("shield").swap if launcher.hidden_standard_modules() else lambda: None


class Recorder:
    def __init__(self):
        self.outcomes = {}
        self.load_error = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self):
        swap_modules()

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config):
        # pytest's own report holds times, which differ from run to run.
        sys.stdout = open(os.devnull, "w")
        # pytest's unittest support reads these options of the debugging plugin.
        config.option.usepdb = config.option.trace = False

    def pytest_collectstart(self):
        renew_streams()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.nodeid not in DONE]

    def pytest_runtest_logstart(self, nodeid):
        show("started", nodeid)
        renew_streams()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo:
            stop_unless_a_failure(call.excinfo.value)
        report = (yield).get_result()
        if call.when == "teardown":
            show_notes(item)
        known = self.outcomes.get(item.nodeid)
        if report.failed and not isinstance(known, BaseException):
            self.outcomes[item.nodeid] = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
        elif known is None and (report.skipped or call.when == "call"):
            self.outcomes[item.nodeid] = "skipped" if report.skipped else True

    def pytest_runtest_logfinish(self, nodeid):
        show(self.outcomes.pop(nodeid, AssertionError("The test did not run.")), nodeid)

    def pytest_exception_interact(self, call):
        if call.when == "collect" and self.load_error is None:
            error = call.excinfo.value
            self.load_error = (error.__cause__ or error) if isinstance(error, pytest.Collector.CollectError) else error

    def pytest_internalerror(self, excinfo):
        self.fail(excinfo.value)

    def fail(self, error):
        """pytest catches the student's errors, so any other is its own, unless it is an exit."""
        if isinstance(error, Exception) and not isinstance(error, MemoryError):
            launcher.give_up(error)
        self.load_error = error


def show_notes(item):
    function = getattr(item, "function", None)
    for note in gradescope.notes_on(function):
        show(note, item.nodeid)
    if hasattr(function, "__score__"):
        gradescope.forget_score(function)


def renew_streams():
    """The student's code may close or rewrap these, which must cost neither pytest nor the next test."""
    sys.stdout, sys.stderr = [open(number, "w", 1, "utf-8", "backslashreplace", closefd=False) for number in (1, 2)]


def stop_unless_a_failure(error):
    """Earlier tests may have used up the memory, and a module that this machine lacks is no fault of the student's."""
    if isinstance(error, MemoryError) or launcher.own_work(lambda: launcher.helper("errors").lacking(error)):
        launcher.report_error(error)
        launcher.halt(1)


def run(files):
    recorder = Recorder()
    paths = [os.path.join(launcher.WORK, name) for name in files]
    # pytest starts among the standard modules, until it comes to the first of the course's files.
    swap_modules()
    try:
        status = pytest.main([*OPTIONS, "--continue-on-collection-errors", *paths], plugins=[recorder])
    except Exception as error:
        recorder.fail(error)
    if recorder.load_error is not None:
        raise recorder.load_error
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
        raise SystemExit(int(status))
