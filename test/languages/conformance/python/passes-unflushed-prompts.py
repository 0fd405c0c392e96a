import sys

print("Name? ", end="")
while (name := sys.stdin.readline().strip()) != "stop":
    print(f"Hi {name}\nName? ", end="")
