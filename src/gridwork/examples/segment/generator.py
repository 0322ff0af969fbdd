import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 50)
most = random.choice([5, 100, 10**9])
print(n)
print(*(random.randint(-most, most) for _ in range(n)))
