m, n, k = map(int, input().split())
numbers, rows, columns = [], [], []
for r in range(m):
    for c, number in enumerate(map(int, input().split())):
        if number:
            numbers.append(number)
            rows.append(r)
            columns.append(c)
order = sorted(range(len(numbers)), key=numbers.__getitem__)
rows = [rows[i] for i in order]
good = len(numbers) == len(set(numbers)) == k + 1
for i in range(1, len(numbers)):
    down, right = abs(rows[i] - rows[i - 1]), abs(columns[i] - columns[i - 1])
    if down and right and down != right:
        good = False
if good:
    board = [[0] * n for _ in range(m)]
    for i in range(len(numbers)):
        board[rows[i]][columns[i]] = i + 1
    for line in board:
        print(*line)
else:
    print("Wrong Board")
