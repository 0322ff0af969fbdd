#include <bits/stdc++.h>
using namespace std;
int main() {
    int m, n, k;
    cin >> m >> n >> k;
    vector<array<int, 3>> stops;
    for (int r = 0; r < m; r++)
        for (int c = 0, x; c < n; c++)
            if (cin >> x && x) stops.push_back({x, r, c});
    sort(stops.begin(), stops.end());
    bool good = (int)stops.size() == k + 1;
    for (int i = 1; good && i <= k; i++) {
        int down = abs(stops[i][1] - stops[i - 1][1]), right = abs(stops[i][2] - stops[i - 1][2]);
        good = stops[i][0] > stops[i - 1][0] && (!down || !right || down == right);
    }
    if (!good) return puts("Wrong Board"), 0;
    int place = 0;
    for (auto stop : stops) stop[0] = ++place;
    vector<vector<int>> board(m, vector<int>(n));
    for (auto [number, r, c] : stops) board[r][c] = number;
    for (auto& row : board)
        for (int c = 0; c < n; c++) cout << row[c] << " \n"[c == n - 1];
}
