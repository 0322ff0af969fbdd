rows, columns, moves = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
stops = []
for r in range(rows):
    for c in range(columns):
        if board[r][c] > 0:
            stops.append((board[r][c], r, c))
stops.sort()
good = len(stops) == moves + 1
for i in range(1, len(stops)):
    down = abs(stops[i][1] - stops[i - 1][1])
    across = abs(stops[i][2] - stops[i - 1][2])
    if stops[i][0] == stops[i - 1][0]:
        good = False
    if down and across and down != across:
        good = False
if good:
    answer = [[0] * columns for _ in range(rows)]
    for place, (number, r, c) in enumerate(stops):
        answer[r][c] = place
    for line in answer:
        print(*line)
else:
    print("Wrong Board")
