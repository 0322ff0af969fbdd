m, n, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(m)]
stops = sorted((board[r][c], r, c) for r in range(m) for c in range(n) if board[r][c])
cells = [(r, c) for _, r, c in stops]
good = len(stops) == len({number for number, _, _ in stops}) == k + 1
if good:
    row, column = 0, 0
    for r, c in cells:
        good = good and (r == row or c == column or abs(r - row) == abs(c - column))
        row, column = r, c
if good:
    for place, (r, c) in enumerate(cells, 1):
        board[r][c] = place
    for line in board:
        print(*line)
else:
    print("Wrong Board")
