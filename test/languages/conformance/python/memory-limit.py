kept = [str(n) * 4_000_000 for n in range(100)]
