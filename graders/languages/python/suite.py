"""Runs pytest, which also finds unittest's tests, and shows how each test went."""

os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
import pytest

# No settings file of the student's is read. Plugins that import more as they start are off: the student's files
# are on the path by then.
OPTIONS = ["-c", os.devnull, "--rootdir", launcher.WORK, "--confcutdir", launcher.WORK, "--capture=sys", "--tb=no"]
for plugin in ("cacheprovider", "debugging", "faulthandler", "junitxml", "doctest", "pastebin"):
    OPTIONS += ["-p", "no:" + plugin]


class Recorder:
    def __init__(self):
        self.outcomes = {}
        self.load_error = None

    def pytest_configure(self, config):
        # pytest's unittest support reads these options of the debugging plugin.
        config.option.usepdb = config.option.trace = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = (yield).get_result()
        if call.excinfo and isinstance(call.excinfo.value, MemoryError):
            self.load_error = call.excinfo.value
        known = self.outcomes.get(item.nodeid)
        if report.failed and not isinstance(known, BaseException):
            self.outcomes[item.nodeid] = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
        elif known is None and (report.skipped or call.when == "call"):
            self.outcomes[item.nodeid] = "skipped" if report.skipped else True

    def pytest_runtest_logfinish(self, nodeid):
        launcher.show(self.outcomes.pop(nodeid, AssertionError("The test did not run.")), nodeid)

    def pytest_exception_interact(self, call):
        if call.when == "collect" and self.load_error is None:
            error = call.excinfo.value
            self.load_error = (error.__cause__ or error) if isinstance(error, pytest.Collector.CollectError) else error


def run(files):
    recorder = Recorder()
    # pytest's own report holds times, which differ from run to run.
    sys.stdout = open(os.devnull, "w")
    paths = [os.path.join(launcher.WORK, name) for name in files]
    status = pytest.main([*OPTIONS, "--continue-on-collection-errors", *paths], plugins=[recorder])
    if recorder.load_error is not None:
        raise recorder.load_error
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
        sys.exit(int(status))
