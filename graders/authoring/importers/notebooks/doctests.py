"""For tests that were doctests, and so compare what Python prints. It runs among the student's own names."""


def printed_by(code):
    """What the interactive prompt would print for one statement."""
    import contextlib, io, sys

    output, hook = io.StringIO(), sys.displayhook
    sys.displayhook = sys.__displayhook__
    try:
        with contextlib.redirect_stdout(output):
            exec(compile(code + "\n", "<test>", "single"), globals())
    finally:
        sys.displayhook = hook
    return output.getvalue().rstrip("\n")


def doctest_failure(text):
    """None if the doctest passes. It is for one that expects an error, or that has options."""
    import doctest

    report = []
    test = doctest.DocTestParser().get_doctest(text, globals(), "test", None, None)
    failed, _ = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    return "".join(report) if failed else None
