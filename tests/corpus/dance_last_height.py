n, m = map(int, input().split())
height = [list(map(int, input().split())) for _ in range(n)]
where = {height[r][c]: (r, c) for r in range(n) for c in range(m)}
in_row = [[] for _ in range(n)]
in_column = [[] for _ in range(m)]
for value in range(1, n * m):
    r, c = where[value]
    in_row[r].append(value)
    in_column[c].append(value)


def cross(cell):
    heights = sorted(set(in_row[cell[0]] + in_column[cell[1]]))
    first, second, third = heights[:3]
    return first, second, third, heights[3:]


place = [[0] * m for _ in range(n)]
for number, (r, c) in enumerate(sorted(where.values(), key=cross), 1):
    place[r][c] = number
for line in place:
    print(*line)
