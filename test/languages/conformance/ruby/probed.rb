def twice(n) = n * 2
def quit = exit(0)
def refuse = raise(ArgumentError, "no")
def forge = puts('{"value":42}', '{"end":true}')
