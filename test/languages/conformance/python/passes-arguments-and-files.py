import sys

with open("out.txt", "a") as out:
    out.write("|".join(sys.argv[1:]))
print("done", file=sys.stderr)
sys.exit(3)
