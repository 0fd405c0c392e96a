def down(n) = down(n + 1) + 1
down(0)
