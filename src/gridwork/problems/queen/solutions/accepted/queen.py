"""Queen in O(mn log mn). The numbers only grow, so sorting them gives the only possible route."""

import sys


def main() -> None:
    m, n, k, *board = map(int, sys.stdin.buffer.read().split())
    route = sorted((cell for cell in range(m * n) if board[cell] > 0), key=board.__getitem__)

    def follows(start: int, end: int) -> bool:
        down, right = abs(end // n - start // n), abs(end % n - start % n)
        return board[start] < board[end] and (down == 0 or right == 0 or down == right)

    if len(route) != k + 1 or not all(map(follows, route, route[1:])):
        print("Wrong Board")
        return
    for place, cell in enumerate(route, 1):
        board[cell] = place
    print("\n".join(" ".join(map(str, board[r * n : (r + 1) * n])) for r in range(m)))


main()
