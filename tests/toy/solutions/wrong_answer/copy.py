"""Mistake: rows are copied.

Hint: Reverse each row.
"""

for _ in range(int(input().split()[0])):
    print(input())
