import random

print(random.randrange(1_000_000))
