"""Imports a student's file without running its program.

On the plain route no statement is left out, but one that fails, as at the end of input, is still passed over.
"""

import _ast as ast
from importlib.machinery import SourceFileLoader

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
# A word is the name of a function that is called, or with a dot, that of a method.
READING = {"input", ".input", "stdin", "getpass", ".getpass", "mainloop", ".mainloop"}
RUNNING = {"while", "stdout", *[dot + name for name in "print sleep exit quit _exit main".split() for dot in ("", ".")]}
# `WORDS.add(word)` sets data up, even where the student has an `add` of their own.
FILLING = {"." + name for kind in (list, set, dict, str) for name in dir(kind)} | {".read", ".readlines", ".close"}


def strip(statements, left_out):
    """Keeps definitions, and what only sets data up. That may need a line that was dropped, so it is allowed to fail."""
    kept = []
    for node in statements:
        if isinstance(node, DEFINITIONS) or is_text(node):
            kept.append(node)
        elif is_guard(node):
            kept += strip(node.orelse, left_out)
        elif isinstance(node, (ast.If, ast.Try)) and any(isinstance(one, DEFINITIONS) for one in walk(node)):
            for part in (node, *getattr(node, "handlers", ())):
                for name in ("body", "orelse", "finalbody"):
                    if getattr(part, name, None):
                        setattr(part, name, strip(getattr(part, name), left_out) or parse("pass").body)
            asks = isinstance(node, ast.If) and words_in(node.test) & reading
            (left_out if asks and not launcher.PLAIN else kept).append(allowed_to_fail(node))
        else:
            (left_out if is_program(node) and not launcher.PLAIN else kept).append(allowed_to_fail(node))
    return kept


def is_program(node):
    return bool(words_in(node) & (reading if isinstance(node, ASSIGNMENTS) else running))


def is_text(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_guard(node):
    """`if __name__ == "__main__":`, whose body no import runs."""
    test = node.test if isinstance(node, ast.If) else None
    if not isinstance(test, ast.Compare) or [type(operator) for operator in test.ops] != [ast.Eq]:
        return False
    sides = [getattr(side, "id", None) or getattr(side, "value", None) for side in (test.left, *test.comparators)]
    return "__name__" in sides and "__main__" in sides


def allowed_to_fail(node):
    guard = parse("try: pass\nexcept (Exception, SystemExit): pass").body[0]
    guard.body = [node]
    return guard


def words_in(root):
    """A function that is only stored, as in a table of commands, does not count."""
    words = set()
    for node in walk(root, but=ast.Lambda):
        if isinstance(node, ast.While):
            words.add("while")
        elif isinstance(node, ast.Call):
            words.add(word_for(node.func))
        elif name_of(node) in ("stdin", "stdout"):
            words.add(name_of(node))
    return words


def word_for(callee):
    is_method = isinstance(callee, ast.Attribute) and name_of(callee.value) not in modules
    return "." + callee.attr if is_method else name_of(callee)


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def functions_in(tree):
    """Each function's word, and its own words. A constructor is called by its class's name."""
    owners = {id(one): node.name for node in walk(tree) if isinstance(node, ast.ClassDef) for one in node.body}
    for node in walk(tree):
        if isinstance(node, FUNCTIONS):
            owner = owners.get(id(node))
            yield node.name if owner is None else owner if node.name == "__init__" else "." + node.name, words_in(node)


def spread(words):
    """These words, and those of all functions that lead to one of them."""
    more = {word for word, used in functions if used & words} - words
    return spread(words | more) if more else words


def modules_in(trees):
    """The names by which the student's files know one another."""
    own = {os.path.basename(path)[:-3] for path in trees}
    aliases = [node for tree in trees.values() for node in walk(tree) if isinstance(node, ast.alias)]
    return {alias.asname or alias.name.rpartition(".")[2] for alias in aliases if alias.name.rpartition(".")[2] in own}


def walk(root, but=()):
    """Not recursive, since a long expression is a deep tree."""
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, ast.AST) and not isinstance(node, but):
            yield node
            pending += [getattr(node, name, None) for name in node._fields]


def parse(source, path="<definitions>"):
    return compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def parse_own_files():
    for name in filter(None, launcher.read(launcher.SUPPORT_FILES["own-files"]).decode("utf-8").split("\0")):
        path = os.path.normpath(os.path.join(launcher.WORK, name))
        try:
            yield path, parse(launcher.read(path), path)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            pass  # Python reports it, if the file is ever imported.


def source_to_code(loader, data, path, *args, **keywords):
    if os.path.abspath(path) in trees:
        data, left_out = parse(data, path), []
        data.body = launcher.own_work(lambda: strip(data.body, left_out))
        if left_out:
            launcher.report(altered=True)
    return real_source_to_code(loader, data, path, *args, **keywords)


trees = dict(parse_own_files())
modules = modules_in(trees)
functions = [function for tree in trees.values() for function in functions_in(tree)]
reading = spread(READING)
running = spread(READING | RUNNING) | ({word for word, _ in functions} - FILLING)
real_source_to_code = SourceFileLoader.source_to_code
SourceFileLoader.source_to_code = source_to_code
