"""Imports a student's file without running its program."""

import _ast as ast
from importlib.machinery import SourceFileLoader

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
READING = {"input", "stdin", "getpass", "mainloop"}
RUNNING = {"print", "stdout", "sleep", "exit", "quit", "_exit", "__name__", "main", "While"}


def strip(statements):
    """Keeps definitions, and what only sets data up. That may need a line that was dropped, so it is allowed to fail."""
    kept = []
    for node in statements:
        if isinstance(node, DEFINITIONS) or is_text(node):
            kept.append(node)
        elif isinstance(node, (ast.If, ast.Try)) and holds_definition(node) and not is_guard(node):
            for part in (node, *getattr(node, "handlers", ())):
                for name in ("body", "orelse", "finalbody"):
                    if getattr(part, name, None):
                        setattr(part, name, strip(getattr(part, name)) or parse("pass").body)
            if not words_in(getattr(node, "test", ast.Pass())) & reading:
                kept.append(allowed_to_fail(node))
        elif not is_program(node):
            kept.append(allowed_to_fail(node))
    return kept


def is_program(node):
    if isinstance(node, ASSIGNMENTS):
        return bool(words_in(node, called_only=True) & reading)
    return bool(words_in(node, called_only=True) & (reading | RUNNING | {name for name, _ in functions}))


def is_text(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_guard(node):
    return isinstance(node, ast.If) and "__name__" in words_in(node.test)


def holds_definition(node):
    return any(isinstance(child, DEFINITIONS) or holds_definition(child) for child in children(node))


def allowed_to_fail(node):
    guard = parse("try: pass\nexcept (Exception, SystemExit): pass").body[0]
    guard.body = [node]
    return guard


def words_in(node, called_only=False):
    """With `called_only`, a function that is just stored, as in a table of commands, does not count."""
    if called_only and isinstance(node, ast.Lambda):
        return set()
    words = {type(node).__name__}
    if not called_only or name_of(node) in ("stdin", "stdout", "__name__"):
        words.add(name_of(node))
    if isinstance(node, ast.Call):
        words.add(name_of(node.func))
    return words.union(*[words_in(child, called_only) for child in children(node)])


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def functions_in(node, owner=None):
    """A constructor is called by its class's name."""
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        return [(owner if node.name == "__init__" and owner else node.name, words_in(node, called_only=True))]
    owner = node.name if isinstance(node, ast.ClassDef) else owner
    return [function for child in children(node) for function in functions_in(child, owner)]


def spread(words):
    """These words, and the names of all functions that lead to one of them."""
    more = {name for name, used in functions if used & words} - words
    return spread(words | more) if more else words


def children(node):
    values = [getattr(node, name, None) for name in node._fields]
    flat = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return [item for item in flat if isinstance(item, ast.AST)]


def parse(source, path="<definitions>"):
    return compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def parse_own_files():
    with open(os.path.join(launcher.SUPPORT, "own-files"), encoding="utf-8") as listing:
        paths = [os.path.normpath(os.path.join(launcher.WORK, name)) for name in listing.read().split("\n") if name]
    for path in paths:
        try:
            with open(path, "rb") as file:
                yield path, parse(file.read(), path)
        except (SyntaxError, ValueError):
            pass  # Python reports it, if the file is ever imported.


def source_to_code(loader, data, path, *args, **keywords):
    if os.path.abspath(path) in trees:
        data = parse(data, path)
        data.body = strip(data.body)
    return real_source_to_code(loader, data, path, *args, **keywords)


trees = dict(parse_own_files())
functions = [function for tree in trees.values() for function in functions_in(tree)]
reading = spread(READING)
real_source_to_code = SourceFileLoader.source_to_code
SourceFileLoader.source_to_code = source_to_code
