# This program has a mistake. Judge it to see what gridwork says.
n = int(input())
gains = list(map(int, input().split()))
best = total = gains[0]
for day in range(1, n - 1):
    total = max(gains[day], total + gains[day])
    best = max(best, total)
print(best)
