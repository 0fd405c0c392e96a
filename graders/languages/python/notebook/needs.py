"""Works out which of a notebook's names lack something because a cell failed. It only ever changes feedback and `after`."""

import ast
import re

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
OWN_SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CHANGING = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "remove", "sort", "reverse", "fit"}
BINDING = re.compile(r"^(?:(?:async +)?def|class|import) +(\w+)|^ *(\w+) *(?::[^=\n]*)?=(?!=)| as (\w+)", re.M)

# The failure that each damaged name goes back to.
damaged = {}
# A function looks its names up when it is called.
looks_up = {}


def note_done(statement, scope):
    """Gives the names that now have a value of the student's, and not a handout's placeholder."""
    bound = bound_by(statement)
    is_late = isinstance(statement, DEFINITIONS) or isinstance(getattr(statement, "value", None), ast.Lambda)
    cause = None if is_late else cause_of(statement)
    for name in bound:
        damaged.pop(name, None)
        looks_up[name] = names_in(statement) if is_late else set()
    if cause is not None:
        damaged.update(dict.fromkeys(bound | changed_by(statement), cause))
    if isinstance(statement, (ast.Import, ast.ImportFrom)) or is_placeholder(statement):
        return set()
    return {name for name in bound if scope.get(name) is not None and scope[name] is not ...}


def note_failed(statements, failure):
    for statement in statements:
        damaged.update(dict.fromkeys(bound_by(statement) | changed_by(statement), failure))


def note_unread(code, failure):
    damaged.update(dict.fromkeys(["".join(groups) for groups in BINDING.findall(code)], failure))


def cause_of(statement):
    return min(failures_of(names_in(statement)).values(), default=None) if damaged else None


def failures_behind(sources, module):
    """Pairs of a name that staff's code uses, and the failure that damaged it or something that it looks up."""
    names = set()
    for source in sources if damaged else []:
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError):
            continue
        names |= names_in(tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module == module:
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == module:
                names.add(node.attr)
    return sorted(failures_of(names).items())


def failures_of(names):
    seen, pending = set(), list(names)
    while pending:
        name = pending.pop()
        if name not in seen:
            seen.add(name)
            pending += looks_up.get(name, ())
    return {name: damaged[name] for name in seen if name in damaged}


def names_in(root):
    """The notebook's names that it reads. A function's parameters and variables are its own."""
    names = [node for node in ast.walk(root) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    added_to = [node.target for node in ast.walk(root) if isinstance(node, ast.AugAssign)]
    own = bound_anywhere(root) if isinstance(root, DEFINITIONS) else set()
    return {node.id for node in names + added_to if isinstance(node, ast.Name)} - own


def bound_anywhere(root):
    return {name for node in ast.walk(root) for name in bound_at(node)}


def bound_by(statement):
    return {name for node in outside_own_scopes(statement) for name in bound_at(node)}


def bound_at(node):
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.arg):
        return [node.arg]
    return [node.name] if isinstance(node, DEFINITIONS) else []


def changed_by(statement):
    """`table["a"] = 1`, `items.append(1)` and `table.dropna(inplace=True)` change a value without binding its name."""
    changed = set()
    for node in outside_own_scopes(statement):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            if node.func.attr in CHANGING or any(keyword.arg == "inplace" for keyword in node.keywords):
                changed.add(root_of(node.func))
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            changed.add(root_of(node))
    return changed - {None}


def root_of(node):
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return getattr(node, "id", None)


def outside_own_scopes(root):
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, OWN_SCOPES):
            pending += ast.iter_child_nodes(node)


def is_placeholder(statement):
    return isinstance(statement, FUNCTIONS) and all(map(does_nothing, statement.body))


def does_nothing(statement):
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in names_in(statement)
    if isinstance(statement, ast.Return):
        return statement.value is None or getattr(statement.value, "value", 0) in (None, ...)
    return isinstance(statement, ast.Pass) or (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
