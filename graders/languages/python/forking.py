"""On Linux, Python 3.14 stopped forking by default, which breaks programs that are right on every earlier version."""

if sys.version_info >= (3, 14) and sys.platform == "linux":
    import multiprocessing.context

    # set_start_method would refuse the program's own call of it.
    multiprocessing.context._default_context._default_context = multiprocessing.get_context("fork")
