# A synthetic student, fay.
print(int(input()) ** 2)
