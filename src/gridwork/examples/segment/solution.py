input()
first, *rest = map(int, input().split())
best = ending_here = first
for gain in rest:
    ending_here = max(gain, ending_here + gain)
    best = max(best, ending_here)
print(best)
