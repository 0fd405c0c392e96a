"""Runs a notebook's cells, a statement at a time. kernel.ts gives the orders, and describes them.

The notebook's file name stands in tracebacks, with the line numbers of its code cells laid end to end.
"""

import ast
import linecache

# JSON is near enough to Python, and a student's json.py would be found first.
NOTEBOOK = eval(launcher.read(launcher.SUPPORT_FILES["notebook"]), {"true": True, "false": False, "null": None})
PATH = os.path.normpath(os.path.join(launcher.WORK, NOTEBOOK["file"]))
NAME = "".join(letter if letter.isalnum() else "_" for letter in os.path.basename(PATH).rpartition(".")[0])
CELLS = {cell["number"]: cell for cell in NOTEBOOK["cells"]}
LINES = [line + "\n" for cell in CELLS.values() for line in cell["code"].split("\n")]
AWAIT = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
COROUTINE = 0x80
# A syntax error in a file that exists would quote that file, which is JSON.
UNNAMED = "<cell>"
# As in Jupyter.
RECURSION_LIMIT = 3000

PROGRESS = launcher.channel("progress")
needs, jupyter, copies = [launcher.helper(name) for name in ("needs", "jupyter", "copies")]
launcher.import_ahead(NOTEBOOK["modules"])
failures = 0
# The failures after which a cell went on.
passed_over = set()
loop = None


def run(command):
    """Gives the launcher's command for the task: in this process, or in a fork of one of its copies."""
    global scope
    try:
        scope = open_scope()
        if command[0] == "compile":
            check_syntax()
        elif NOTEBOOK["mark"] is None:
            for number in CELLS:
                run_cell(number)
        else:
            command = obey(command)
        if command[0] in ("probe", "suite"):
            tests = [os.path.join(launcher.WORK, name) for name in command[1:]]
            sources = [launcher.SUPPORT_FILES["probe"]] if command[0] == "probe" else tests
            launcher.report(needs=needs.failures_behind(map(launcher.read, filter(os.path.isfile, sources)), NAME))
            return command
    except MemoryError:
        raise
    except Exception as error:
        launcher.give_up(error)
    launcher.report(end=True)
    note_exit(1 if failures else 0)


def note_exit(code):
    """A notebook never ends as a program does: it waits for no thread, and closes nothing."""
    flush()
    launcher.halt(code & 0xFF if isinstance(code, int) else int(code is not None))


def open_scope():
    module = sys.modules["__main__"]
    vars(module).update(__file__=PATH, __builtins__=sys.modules["builtins"])
    if NAME not in launcher.UNHIDDEN | launcher.modules_in([launcher.WORK]) | set(getattr(sys, "stdlib_module_names", ())):
        sys.modules.setdefault(NAME, module)
    # Jupyter runs a notebook in its own folder.
    os.chdir(os.path.dirname(PATH))
    if os.path.dirname(PATH) not in sys.path:
        sys.path.insert(0, os.path.dirname(PATH))
    linecache.cache[PATH] = (0, None, LINES, PATH)
    sys.setrecursionlimit(RECURSION_LIMIT)
    jupyter.install(vars(module), PATH)
    return vars(module)


def obey(command):
    orders = open(os.dup(0), "rb", 0)
    outputs = [os.dup(1), os.dup(2)]
    launcher.read_input_from(launcher.SUPPORT_FILES.get("input", os.devnull))
    if command[0] != "main":
        nowhere = os.open(os.devnull, os.O_WRONLY)
        send_output_to([nowhere, nowhere])
        os.close(nowhere)
    answer = {}
    while True:
        flush()
        launcher.write(outputs[0], NOTEBOOK["mark"] + launcher.helper("values").record(answer))
        order, *numbers = orders.readline().split() or launcher.halt(0)
        if order == b"cell":
            answer = {"defined": run_cell(*map(int, numbers))}
        elif order == b"copy":
            made = copies.leave_copy()
            if isinstance(made, list):
                command = made
                break
            answer = {"pid": made}
        else:
            break
    orders.close()
    send_output_to(outputs)
    return command


def send_output_to(descriptors):
    os.dup2(descriptors[0], 1)
    os.dup2(descriptors[1], 2)


def flush():
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        try:
            stream.flush()
        except Exception:
            pass  # A cell has closed or replaced it.


def run_cell(number, stop_at=None):
    """Gives the names that it defined. `stop_at` is the statement that an earlier try did not get past."""
    cell, defined = CELLS[number], set()
    try:
        statements = [] if stop_at == -1 else statements_of(cell)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        needs.note_unread(cell["code"], fail(number, error))
        return []
    if stop_at == -1:
        needs.note_unread(cell["code"], fail(number, None))
    for index, statement in enumerate(statements):
        if index == stop_at:
            needs.note_failed(statements[index:], fail(number, None))
            break
        launcher.write(PROGRESS, "%d %d %d" % (number, index, statement.lineno))
        error = execute(statement)
        if error is None:
            defined |= needs.note_done(statement, scope)
            continue
        cause = needs.cause_of(statement)
        # On the student's machine the module was installed, and somebody typed the line, so the cell went on.
        goes_on = isinstance(error, (ImportError, EOFError)) or (isinstance(error, NameError) and cause in passed_over)
        failure = fail(number, error, cause)
        needs.note_failed([statement] if goes_on else statements[index:], failure)
        if not goes_on:
            break
        passed_over.add(failure)
    jupyter.end_cell(number)
    return sorted(defined)


def statements_of(cell):
    code = cell["code"]
    try:
        compile(code, UNNAMED, "exec", AWAIT, dont_inherit=True)
    except SyntaxError as error:
        line = cell["offset"] + min(error.lineno or 1, code.count("\n") + 1)
        error.filename, error.lineno, error.whole_line = PATH, line, LINES[line - 1]
        raise error.with_traceback(None)
    tree = compile("\n" * cell["offset"] + code, UNNAMED, "exec", AWAIT | ast.PyCF_ONLY_AST, dont_inherit=True)
    jupyter.move_colab_paths(tree)
    return [part for statement in tree.body for part in one_module_each(statement)]


def one_module_each(statement):
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]


def execute(statement):
    """Gives the error that it raised, if any."""
    # `from __future__ import annotations` holds for all later cells.
    future = scope.get("annotations")
    flags = AWAIT | (future.compiler_flag if type(future).__module__ == "__future__" else 0)
    jupyter.begin_statement()
    try:
        code = compile(ast.Module([statement], []), PATH, "exec", flags, dont_inherit=True)
        result = eval(code, scope)
        if code.co_flags & COROUTINE:
            event_loop().run_until_complete(result)
        return None
    except BaseException as error:
        return error
    finally:
        # A cell that forks has made a second kernel.
        if launcher.process_id() != launcher.LAUNCHED:
            flush()
            launcher.halt(0)


def event_loop():
    global loop
    import asyncio

    loop = loop or asyncio.new_event_loop()
    return loop


def fail(number, error, cause=None):
    """Reports a failure, and gives its number. With no error, the grader stopped the cell, and knows why."""
    global failures
    failures += 1
    if error is None or isinstance(error, MemoryError):
        record = {"error": "stopped" if error is None else "memory"}
    else:
        record = launcher.own_work(lambda: launcher.helper("errors").describe(error))
    # Under another name, since this error did not end the program.
    launcher.report(failure=failures, cell=number, kind=record.pop("error"), cause=cause, **record)
    return failures


def check_syntax():
    for number, cell in CELLS.items():
        try:
            statements_of(cell)
        except (SyntaxError, ValueError) as error:
            fail(number, error)


def enter_probe(source, helpers):
    """Gives the probe's tree, and the notebook's own scope. The student's names do not hide those that the probe calls."""
    tree = ast.parse(source, launcher.STAFF_CODE)
    helpers = {**helpers, "figures": jupyter.figures}
    own = needs.bound_anywhere(tree)
    for node in ast.walk(tree):
        callee = node.func if isinstance(node, ast.Call) else None
        if not isinstance(callee, ast.Name) or callee.id in own or callee.id not in scope:
            continue
        is_hidden = not callable(scope[callee.id])
        meant = helpers.get(callee.id) if is_hidden or callee.id != "figures" else None
        meant = meant or (__builtins__.get(callee.id) if is_hidden else None)
        if meant is not None:
            callee.id = "__%s_of_probe__" % callee.id
            scope[callee.id] = meant
    for name, helper in {**helpers, "__save_plots__": jupyter.save_plots}.items():
        scope.setdefault(name, helper)
    return tree, scope
