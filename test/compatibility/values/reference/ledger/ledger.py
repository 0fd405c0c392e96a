from decimal import Decimal
from fractions import Fraction
from pathlib import Path


def half(amount):
    return Decimal(amount) / 2


def third(count):
    return Fraction(count, 3)


def receipt(month):
    return Path("receipts") / (month + ".txt")


def grid(size):
    import numpy

    return numpy.arange(size * size).reshape(size, size) / 2


def sales():
    import pandas

    return pandas.DataFrame({"count": [3, 4], "price": [1.5, float("nan")]}, index=["tea", "jam"])
