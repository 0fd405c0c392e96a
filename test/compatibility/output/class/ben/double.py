# A synthetic student, ben.
print(int(input()) ** 2)
