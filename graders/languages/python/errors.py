"""Turns an error into a record for ../side/report."""

CALL_MISMATCHES = ("() takes ", "() missing ", "() got an unexpected keyword", "() got multiple values", "() got some ")
# Only a function that is written in Python gives these, so they are about the student's, even if its name is not found.
PARAMETER_MISMATCHES = (" positional argument", " required keyword-only argument", "() takes no arguments")
# Standard in some Python since 3.11, though not in all.
COME_AND_GONE = """aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils imghdr imp lib2to3
    mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib tomllib uu xdrlib""".split()


def describe(error):
    innermost_first = [[code.co_filename, line, code.co_name] for code, line in reversed(launcher.frames_of(error))]
    message = launcher.helper("values").message_of(error)
    record = {"error": "other", "type": type(error).__name__, "message": message, "frames": innermost_first[:200]}
    try:
        return {**record, **(mismatch(error) or lacking(error) or cause(error))}
    except Exception:
        return record  # The error is the student's all the same, though they changed what would explain it.


def print_trace(error):
    """As Python would, without the launcher's frames."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_builtins is __builtins__:
        trace = trace.tb_next
    sys.last_type, sys.last_value, sys.last_traceback = type(error), error, trace
    sys.excepthook(type(error), error.with_traceback(trace), trace)


def mismatch(error):
    """The spec's code asked for a class or function that is not there, or not with these parameters."""
    frames = launcher.frames_of(error)
    if not frames or frames[-1][0].co_filename not in (launcher.STAFF_CODE, launcher.SUPPORT_FILES.get("probe.py")):
        return None
    message = launcher.helper("values").message_of(error)
    quoted = message.split("'")[1::2]
    if type(error) is NameError and quoted:
        return absent(quoted[0], quoted[0], [name for module in own_modules() for name in vars(module)])
    if type(error) is AttributeError and "has no attribute" in message and len(quoted) >= 2:
        return absent_member(quoted[0], quoted[1], getattr(error, "obj", None))
    if type(error) is TypeError and any(words in message for words in CALL_MISMATCHES):
        name = message.partition("()")[0]
        found = signature(name)
        if found or any(words in message for words in PARAMETER_MISMATCHES):
            return found or {"error": "signature", "what": name.rpartition("<locals>.")[2]}
    return None


def lacking(error):
    """A standard module that this Python was built without, or that belongs to another system or version."""
    standard = (*getattr(sys, "stdlib_module_names", ()), *COME_AND_GONE)
    if not isinstance(error, ImportError) or error.name not in standard:
        return None
    # A native module may be there and fail to load, as tkinter's does without Tk.
    if isinstance(error, ModuleNotFoundError) or (error.name.startswith("_") and error.name not in sys.modules):
        return {"error": "lacking", "name": error.name + ".py", "what": "The module " + error.name}
    return None


def cause(error):
    if isinstance(error, AssertionError):
        return assertion(error)
    if isinstance(error, SyntaxError) and is_own(error.filename or "") and error.lineno:
        return syntax(error)
    if isinstance(error, SyntaxError) and error.__traceback__ is None:
        return {"error": "syntax", "name": sys.argv[0]}
    if isinstance(error, ModuleNotFoundError) and error.name:
        return {"error": "absent", "name": error.name + ".py", "what": "The module " + error.name}
    if isinstance(error, ImportError) and str(error).startswith("cannot import name '") and "circular" not in str(error):
        return absent_member(error.name, str(error).split("'")[1], None) or {}
    if isinstance(error, RecursionError):
        return {"error": "recursion"}
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return {"error": "input"}
    if isinstance(error, OSError) and isinstance(error.filename, str):
        is_elsewhere = os.path.isabs(error.filename) or error.filename[1:2] == ":"
        if isinstance(error, FileNotFoundError) or (is_elsewhere and not error.filename.startswith(launcher.WORK)):
            return {"error": "file", "name": error.filename}
    return {}


def assertion(error):
    """The lines of the probe that led to a failed assert. One that failed within the student's code is their crash."""
    lines, trace = [], error.__traceback__
    while trace:
        frame = trace.tb_frame
        if is_own(frame.f_code.co_filename):
            return {}
        if frame.f_code.co_filename == launcher.STAFF_CODE and frame.f_globals.get("__name__") != "__preload__":
            lines.insert(0, trace.tb_lineno)
        trace = trace.tb_next
    return {"error": "assertion", "lines": lines[:200]}


def syntax(error):
    lines = ["%s:%d: %s: %s" % (error.filename, error.lineno, type(error).__name__, error.msg)]
    if error.text:
        lines += [error.text.rstrip(), " " * max((error.offset or 1) - 1, 0) + "^"]
    frames = [[error.filename, error.lineno, ""]]
    return {"error": "syntax", "name": error.filename, "message": "\n".join(lines), "frames": frames, "needs": newer_python(error)}


def newer_python(error):
    """The version in which the line may well be valid. Python 3.12 freed f-strings, and added type parameters."""
    if sys.version_info >= (3, 12):
        return None
    line = getattr(error, "whole_line", None)  # A notebook's file does not have its code line by line.
    if line is None:
        with open(error.filename, encoding="utf-8", errors="replace") as file:
            line = "".join(file.readlines()[error.lineno - 1 : error.lineno])
    keyword, _, rest = line.strip().partition(" ")
    is_generic = keyword in ("def", "class") and "[" in rest and rest.partition("[")[0].isidentifier()
    is_alias = keyword == "type" and "=" in rest and rest.partition("=")[0].partition("[")[0].strip().isidentifier()
    fields = [part.partition("}")[0] for part in line.split("{")[1:] if "}" in part]
    is_quoted = any(field.count(quote) > 1 for field in fields for quote in "'\"") and "f-string" in error.msg
    is_freed = "cannot include a backslash" in error.msg or (is_quoted and line.count("{") == line.count("}"))
    return "Python 3.12" if is_generic or is_alias or is_freed else None


def absent(name, what, found):
    return {"error": "absent", "name": name, "what": what, "found": [one for one in found if isinstance(one, str)]}


def absent_member(owner_name, name, instance):
    for module in own_modules():
        if module.__name__ == owner_name:
            return absent(name, "%s in %s" % (name, module.__file__), vars(module))
        owner = vars(module).get(owner_name)
        if isinstance(owner, type):
            return absent(name, "%s.%s" % (owner_name, name), dir(owner if instance is None else instance))
    return None


def signature(qualified_name):
    for module in own_modules():
        function = module
        for part in qualified_name.split("."):
            function = getattr(function, part, None)
        code = getattr(function, "__code__", None)
        if code:
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            return {"error": "signature", "what": qualified_name, "found": ["%s(%s)" % (qualified_name, ", ".join(names))]}
        if isinstance(function, type):
            return {"error": "signature", "what": qualified_name, "found": ["no __init__"]}
    return None


def own_modules():
    modules = [module for module in list(sys.modules.values()) if type(module) is launcher.Module]
    return [module for module in modules if is_own(str(vars(module).get("__file__")))]


def is_own(path):
    full = os.path.normpath(os.path.join(launcher.WORK, path))
    return full.startswith(launcher.WORK) and os.path.isfile(full)
