# A synthetic student, di.
print(int(input()) ** 2)
