rows, columns, moves = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
stops = []
for r in range(rows):
    for c in range(columns):
        if board[r][c] > 0:
            stops.append((board[r][c], r, c))
stops.sort()


def fits(i):
    if i == len(stops):
        return True
    down = abs(stops[i][1] - stops[i - 1][1])
    across = abs(stops[i][2] - stops[i - 1][2])
    is_move = down == 0 or across == 0 or down == across
    return stops[i][0] != stops[i - 1][0] and is_move and fits(i + 1)


good = len(stops) == moves + 1 and fits(1)
if good:
    answer = [[0] * columns for _ in range(rows)]
    for place, (number, r, c) in enumerate(stops, 1):
        answer[r][c] = place
    for line in answer:
        print(*line)
else:
    print("Wrong Board")
