"""Stands in for gradescope_utils, where the course has none, and reads what its decorators say of a test."""

import functools
import importlib.machinery
import unittest

NOTES = {"weight": "weight", "score": "score", "number": "number", "visibility": "visibility", "message": "hide_errors"}


def notes_on(function):
    """Pairs of a key and a text, as checks/test-notes.ts reads them."""
    found = [(key, getattr(function, "__%s__" % name, None)) for key, name in NOTES.items()]
    found += [("tag", tag) for tag in getattr(function, "__tags__", None) or ()]
    found = [(key, value) for key, value in found if value is not None]
    if is_leaderboard(function):
        found.append(("tag", "leaderboard"))
    if found and function.__doc__ and function.__doc__.strip():
        found.append(("title", function.__doc__.strip().splitlines()[0]))
    if found and not StandIn.is_used:
        found.append(("supplied", ""))
    return [[key, str(float(value) if isinstance(value, bool) else value)] for key, value in found]


def is_leaderboard(function):
    return hasattr(function, "__leaderboard_column__")


def forget_score(function):
    """The runs of a parameterised or inherited test share one function."""
    vars(getattr(function, "__func__", function)).pop("__score__", None)


def marking(**marks):
    def decorate(function):
        vars(function).update(("__%s__" % name, value) for name, value in marks.items())
        return function

    return decorate


def passing(keyword, mark, **marks):
    """The test is called with a function under this keyword, through which it sets the mark."""

    def decorate(function):
        @functools.wraps(function)
        def test(*args, **keywords):
            return function(*args, **{**keywords, keyword: lambda value: setattr(test, "__%s__" % mark, value)})

        return marking(**marks)(test)

    return decorate


def check_submitted_files(paths, base="/autograder/submission"):
    folder = base.replace("/autograder/submission", launcher.WORK).replace("/autograder/source", launcher.WORK)
    return [path for path in paths if not os.path.isfile(os.path.join(folder, path))]


class JSONTestRunner(unittest.TextTestRunner):
    """Test files import it for their `__main__` block, which never runs here."""

    def __init__(self, *args, **keywords):
        super().__init__()


MODULES = {
    "gradescope_utils": {},
    "gradescope_utils.autograder_utils": {},
    "gradescope_utils.autograder_utils.decorators": {
        "weight": lambda val: marking(weight=val),
        "number": lambda val: marking(number=str(val)),
        "visibility": lambda val: marking(visibility=val),
        "hide_errors": lambda val="Test failed": marking(hide_errors=val),
        "tags": lambda *names: marking(tags=names),
        "partial_credit": lambda weight: passing("set_score", "score", weight=weight),
        "leaderboard": lambda column_name, sort_order="desc": passing(
            "set_leaderboard_value", "leaderboard_value", leaderboard_column=column_name
        ),
    },
    "gradescope_utils.autograder_utils.files": {
        "SUBMISSION_BASE": launcher.WORK,
        "check_submitted_files": check_submitted_files,
    },
    "gradescope_utils.autograder_utils.json_test_runner": {
        "JSONTestRunner": JSONTestRunner,
        "JSONTestResult": unittest.TextTestResult,
    },
}


class StandIn:
    """The last of the finders, so that the course's own copy comes first."""

    is_used = False

    def find_spec(self, name, path=None, target=None):
        if name in MODULES and (path is None or StandIn.is_used):
            return importlib.machinery.ModuleSpec(name, self, is_package=not MODULES[name])
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        StandIn.is_used = True
        vars(module).update(MODULES[module.__name__])


sys.meta_path.append(StandIn())
