import sys

first, second = sys.stdin.read().splitlines()
n, gains = int(first), list(map(int, second.split()))
assert 1 <= n <= 10**5, "n is out of its range"
assert len(gains) == n, "the second line must hold n numbers"
assert all(abs(gain) <= 10**9 for gain in gains), "a gain is out of its range"
