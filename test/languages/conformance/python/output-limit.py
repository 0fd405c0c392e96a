import sys

for _ in range(1_000_000):
    if sys.stdin.readline() == "stop\n":
        break
    print("Try again")
