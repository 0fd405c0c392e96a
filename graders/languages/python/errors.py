"""Turns an error into a record for ../side/report. Like every helper, it is given `launcher`, `os` and `sys`."""

CALL_MISMATCHES = ("() takes ", "() missing ", "() got an unexpected keyword", "() got multiple values", "() got some ")


def describe(error):
    innermost_first = [[code.co_filename, line, code.co_name] for code, line in reversed(frames_of(error))]
    message = launcher.helper("values").message_of(error)
    record = {"error": "other", "type": type(error).__name__, "message": message, "frames": innermost_first[:200]}
    return {**record, **(mismatch(error) or cause(error))}


def print_trace(error):
    """As Python would, without the launcher's frames."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is vars(launcher):
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)


def mismatch(error):
    """The spec's code asked for a class or function that is not there, or not with these parameters."""
    frames = frames_of(error)
    if not frames or not (frames[-1][0].co_filename == launcher.STAFF_CODE or frames[-1][0] is launcher.attempt.__code__):
        return None
    message = launcher.helper("values").message_of(error)
    quoted = message.split("'")[1::2]
    if type(error) is NameError and quoted:
        return absent(quoted[0], quoted[0], [name for module in own_modules() for name in vars(module)])
    if type(error) is AttributeError and "has no attribute" in message and len(quoted) >= 2:
        return absent_member(quoted[0], quoted[1], getattr(error, "obj", None))
    if type(error) is TypeError and any(words in message for words in CALL_MISMATCHES):
        return signature(message.partition("()")[0])
    return None


def cause(error):
    if isinstance(error, SyntaxError) and is_own(error.filename or "") and error.lineno:
        return syntax(error)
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


def syntax(error):
    lines = ["%s:%d: %s: %s" % (error.filename, error.lineno, type(error).__name__, error.msg)]
    if error.text:
        lines += [error.text.rstrip(), " " * max((error.offset or 1) - 1, 0) + "^"]
    frames = [[error.filename, error.lineno, ""]]
    return {"error": "syntax", "name": error.filename, "message": "\n".join(lines), "frames": frames}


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


def frames_of(error):
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame.f_code, trace.tb_lineno))
        trace = trace.tb_next
    return frames


def own_modules():
    return [module for module in list(sys.modules.values()) if is_own(getattr(module, "__file__", None) or "")]


def is_own(path):
    full = os.path.normpath(os.path.join(launcher.WORK, path))
    return full.startswith(launcher.WORK) and os.path.isfile(full)
