# A synthetic student, ed.
print(int(input()) * 2)
