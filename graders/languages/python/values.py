"""Writes canonical JSON. It imports nothing, since a student's json.py would be found first.

Like every helper, it is given `launcher`, `os` and `sys`.
"""

MAX_DEPTH = 300
ESCAPES = {code: "\\u%04x" % code for code in (*range(32), *range(0xD800, 0xE000))}
ESCAPES.update({ord('"'): '\\"', ord("\\"): "\\\\"})


def encode(value):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 6 * MAX_DEPTH)
    try:
        return any_value(value, ())
    finally:
        sys.setrecursionlimit(limit)


def text(string):
    return '"%s"' % str.translate(string, ESCAPES)


def record(fields, path=()):
    return "{%s}" % ",".join([text(str(name)) + ":" + any_value(value, path) for name, value in fields.items()])


def message_of(error):
    try:
        return str(error)
    except Exception:
        return ""


def any_value(value, path):
    if value is None:
        return "null"
    if value is True or value is False:
        return "true" if value else "false"
    if type(value) not in (int, float, str) and inherits(value, "enum", "Enum"):
        return text(str(value.name))
    if isinstance(value, int):
        return integer(int.__int__(value))
    if isinstance(value, float):
        return real(float.__float__(value))
    if isinstance(value, str):
        return text(value)
    if isinstance(value, BaseException):
        parents = [parent.__name__ for parent in type(value).__mro__[1:-1]]
        return record({"$thrown": type(value).__name__, "parents": parents, "message": message_of(value)})
    if id(value) in path:
        return record({"$cycle": type(value).__name__})
    if len(path) >= MAX_DEPTH:
        launcher.report(error="too-deep")
        launcher.halt(1)
    return container(value, (*path, id(value)))


def integer(value):
    return str(value) if abs(value) <= 2**53 else '{"$int":"%s"}' % digits(value)


def digits(value):
    """In pieces, because str() refuses a number of more than 4,300 digits."""
    rest, pieces = abs(value), []
    while rest:
        rest, piece = divmod(rest, 10**500)
        pieces.append("%0500d" % piece)
    return ("-" if value < 0 else "") + "".join(reversed(pieces)).lstrip("0")


def real(value):
    spelling = repr(value)
    special = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}.get(spelling)
    if special or (abs(value) >= 1e9 and value.is_integer()):
        return '{"$float":"%s"}' % (special or spelling)
    return spelling


def container(value, path):
    kind = type(value)
    if isinstance(value, dict) or inherits(value, "collections.abc", "Mapping"):
        pairs = [[any_value(key, path), any_value(item, path)] for key, item in value.items()]
        return '{"$map":%s}' % array(map(array, pairs))
    if isinstance(value, (set, frozenset)):
        return '{"$set":%s}' % array(sorted([any_value(item, path) for item in value]))
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return any_value(value.tolist(), path)
    if inherits(value, "pandas", "DataFrame") or inherits(value, "pandas", "Series"):
        return any_value(value.to_dict(), path)
    standard = kind.__module__ in ("builtins", "collections", "itertools", "array") and hasattr(kind, "__iter__")
    if standard or isinstance(value, (list, tuple)):
        return array([any_value(item, path) for item in value])
    return '{"$object":%s,"fields":%s}' % (text(kind.__name__), record(fields_of(value), path))


def fields_of(value):
    if isinstance(value, (type, launcher.Module, type(encode), type(len))):
        return {"name": value.__name__}
    fields = dict(getattr(value, "__dict__", {}))
    for kind in type(value).__mro__:
        for name, member in vars(kind).items():
            if type(member).__name__ == "member_descriptor" and hasattr(value, name):
                fields[name] = getattr(value, name)
    # A Decimal or a date keeps its state where no field shows it.
    if not fields and type(type(value).__repr__) is type(object.__repr__) and " at 0x" not in repr(value):
        return {"value": str(value)}
    return dict(sorted(fields.items(), key=lambda field: str(field[0])))


def inherits(value, package, name):
    return any(kind.__name__ == name and kind.__module__.startswith(package) for kind in type(value).__mro__)


def array(items):
    return "[%s]" % ",".join(items)
