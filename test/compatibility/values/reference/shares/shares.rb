require "bigdecimal"

def third(count) = Rational(count, 3)
def half(amount) = BigDecimal(amount) / 2
def root(number) = Complex(0, -Math.sqrt(-number))
