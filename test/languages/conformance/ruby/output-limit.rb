1_000_000.times { gets == "stop\n" ? break : puts("Try again") }
