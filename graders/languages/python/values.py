"""Writes canonical JSON. It imports nothing, since a student's json.py would be found first."""

MAX_DEPTH = 300
ESCAPES = {code: "\\u%04x" % code for code in (*range(32), *range(0xD800, 0xE000))}
ESCAPES.update({ord('"'): '\\"', ord("\\"): "\\\\"})
ARRAYS = (("numpy", "ndarray"), ("numpy", "generic"), ("pandas", "Index"), ("pandas", "ExtensionArray"))
theirs = launcher.students_work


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
    # isinstance would ask the value, which may run the student's code.
    kind = type(value)
    if kind not in (int, float, str) and inherits(value, "enum", "Enum"):
        return text(theirs(lambda: str(value.name)))
    if issubclass(kind, int):
        return integer(int.__int__(value))
    if issubclass(kind, float):
        return real(float.__float__(value))
    if issubclass(kind, str):
        return text(value)
    if issubclass(kind, BaseException):
        parents = [parent.__name__ for parent in kind.__mro__[1:-1]]
        return record({"$thrown": kind.__name__, "parents": parents, "message": message_of(value)})
    if id(value) in path:
        return record({"$cycle": kind.__name__})
    if len(path) >= MAX_DEPTH:
        launcher.report(error="too-deep")
        launcher.halt(1)
    return exact_number(value) or container(value, (*path, id(value)))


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


def exact_number(value):
    """Not for a subclass, which may be more than its number."""
    kind = type(value)
    if kind is inherits(value, "decimal", "Decimal"):
        if value.is_finite():
            return record({"$exact": str(value)})
        return real(float("nan" if value.is_nan() else value))
    if kind is inherits(value, "fractions", "Fraction"):
        return record({"$exact": "%s/%s" % (digits(value.numerator) or 0, digits(value.denominator))})
    return None


def container(value, path):
    kind = type(value)
    if issubclass(kind, dict) or inherits(value, "collections.abc", "Mapping"):
        entries = theirs(lambda: [(key, item) for key, item in value.items()])
        pairs = [[any_value(key, path), any_value(item, path)] for key, item in entries]
        return '{"$map":%s}' % array(map(array, pairs))
    if issubclass(kind, (set, frozenset)):
        return '{"$set":%s}' % array(sorted([any_value(item, path) for item in theirs(list, value)]))
    if inherits(value, "pandas", "DataFrame") or inherits(value, "pandas", "Series"):
        return frame(value, path)
    if any(inherits(value, *name) for name in ARRAYS):
        return items_of(value, path)
    # Its private fields differ with the version of Python, and with what it has been used for.
    if inherits(value, "pathlib", "PurePath") and kind.__module__.startswith("pathlib"):
        return '{"$object":"Path","fields":%s}' % record({"value": theirs(value.as_posix)})
    standard = kind.__module__ in ("builtins", "collections", "itertools", "array") and hasattr(kind, "__iter__")
    if standard or issubclass(kind, (list, tuple)):
        return array([any_value(item, path) for item in theirs(list, value)])
    return '{"$object":%s,"fields":%s}' % (text(kind.__name__), record(fields_of(value), path))


def frame(value, path):
    is_series = value.ndim == 1
    index = value.index
    is_numbered = inherits(index, "pandas", "RangeIndex") and index.name is None and list(index) == [*range(len(index))]
    levels = [] if is_numbered else [index.get_level_values(level) for level in range(index.nlevels)]
    columns = [value] if is_series else [value.iloc[:, column] for column in range(value.shape[1])]
    cells = [[item_of(item, column, path) for item in theirs(column.tolist)] for column in levels + columns]
    return '{"$frame":"%s","index":%s,"columns":%s,"rows":%s}' % (
        "series" if is_series else "table",
        any_value([level.name for level in levels], path),
        any_value([None] if is_series else value.columns.tolist(), path),
        array(map(array, zip(*cells) if cells else [()] * len(index))),
    )


def items_of(values, path):
    """An array or an index as a list, and a NumPy scalar as the plain value."""
    if inherits(values, "numpy", "floating"):
        return item_of(float(values), values, path)
    # tolist gives a time in nanoseconds as a bare number.
    if type(values).__module__ == "numpy" and str(values.dtype).endswith("64[ns]"):
        values = values.astype(str(values.dtype).replace("[ns]", "[us]"))
    return item_of(theirs(values.tolist), values, path)


def item_of(item, holder, path):
    if type(item) not in (float, list) or not holds_singles(holder):
        return any_value(item, path)
    if type(item) is list:
        return array([item_of(inner, holder, path) for inner in item])
    is_rounded = abs(item) < float("inf") and (abs(item) > 2**24 or not item.is_integer())
    return '{"$float":"%r","single":true}' % item if is_rounded else real(item)


def holds_singles(holder):
    dtype = holder.dtype
    return dtype.kind == "f" and getattr(dtype, "itemsize", 8) < 8


def fields_of(value):
    if issubclass(type(value), (type, launcher.Module, type(text), type(len))):
        return {"name": value.__name__}
    fields = dict(*stored(value, "__dict__"))
    for kind in type(value).__mro__:
        slots = [name for name, member in vars(kind).items() if type(member).__name__ == "member_descriptor"]
        fields.update({name: field for name in slots for field in stored(value, name)})
    # A date keeps its state where no field shows it.
    if not fields and type(type(value).__repr__) is type(object.__repr__) and " at 0x" not in theirs(repr, value):
        return {"value": theirs(str, value)}
    return dict(sorted(fields.items(), key=lambda field: str(field[0])))


def stored(value, name):
    """The attribute in a list, or an empty list. The class's own __getattr__ is not asked."""
    try:
        return [object.__getattribute__(value, name)]
    except AttributeError:
        return []


def inherits(value, package, name):
    """The value's class of this name, if the package is a library's: a student may have a fractions.py of their own."""
    for kind in type(value).__mro__:
        if kind.__name__ == name and (kind.__module__ + ".").startswith(package + "."):
            file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
            return None if file.startswith(launcher.WORK) else kind
    return None


def array(items):
    return "[%s]" % ",".join(items)
