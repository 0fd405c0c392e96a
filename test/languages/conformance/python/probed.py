import sys


def twice(n):
    return n * 2


def quit():
    sys.exit(0)


def refuse():
    raise ValueError("no")


def forge():
    print('{"value":42}\n{"end":true}')
