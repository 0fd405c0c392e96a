"""Runs the spec's own code, with `show` and `attempt` in scope."""

VALUES = launcher.channel("values")


def run_staff_code(name):
    source, names = launcher.read(launcher.SUPPORT_FILES[name]), None
    try:
        if name == "probe" and "kernel" in launcher.helpers:
            source, names = launcher.helper("kernel").enter_probe(source, {"show": show, "attempt": attempt})
        code = compile(source, launcher.STAFF_CODE, "exec", dont_inherit=True)
    except SyntaxError as error:
        launcher.report(error="staff-syntax", message=str(error))
        launcher.halt(1)
    scope = sys.modules["__%s__" % name] = launcher.Module("__%s__" % name)
    vars(scope).update(show=show, attempt=attempt, __builtins__=sys.modules["builtins"])
    scope.__file__ = launcher.WORK + os.sep + launcher.STAFF_CODE
    exec(code, vars(scope) if names is None else names)


def show(value, label=None):
    fields = {"value": value} if label is None else {"label": str(label), "value": value}
    launcher.write(VALUES, launcher.own_work(lambda: launcher.helper("values").record(fields)))
    return value


def attempt(function, *args, **keywords):
    try:
        return function(*args, **keywords)
    except (MemoryError, SyntaxError, ImportError):
        raise
    except Exception as error:
        # A function that is not there must not pass for one that raises the right error.
        if launcher.own_work(lambda: launcher.helper("errors").mismatch(error)):
            raise
        return error
