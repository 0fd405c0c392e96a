kept = []
100.times { kept << "x" * 8_000_000 }
