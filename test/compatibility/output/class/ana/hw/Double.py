# A synthetic student, ana.
print(int(input()) * 2)
