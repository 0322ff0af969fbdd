import heapq

n, m, x, y, k = map(int, input().split())
depth = [list(map(int, input().split())) for _ in range(n)]
label = [list(map(int, input().split())) for _ in range(n)]
seen = [[False] * m for _ in range(n)]
pits = []


def neighbours(r, c):
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < n and 0 <= b < m:
            yield a, b


def spread(row, column):
    seen[row][column] = True
    waiting = [(row, column)]
    while waiting:
        r, c = waiting.pop()
        if depth[r][c] > 0:
            heapq.heappush(pits, (-depth[r][c], -label[r][c], r, c))
            continue
        for a, b in neighbours(r, c):
            if not seen[a][b]:
                seen[a][b] = True
                waiting.append((a, b))


spread(x - 1, y - 1)
while k > 0 and pits:
    _, _, row, column = heapq.heappop(pits)
    depth[row][column] -= 1
    k -= 1
    spread(row, column)
for line in depth:
    print(*line)
