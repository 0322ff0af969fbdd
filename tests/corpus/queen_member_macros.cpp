#include <bits/stdc++.h>
#define F first
#define S second
using namespace std;
int main() {
    int m, n, k;
    cin >> m >> n >> k;
    map<int, pair<int, int>> stops;
    deque<int> seen;
    for (int r = 0; r < m; r++)
        for (int c = 0, x; c < n; c++)
            if (cin >> x && x > 1) stops.insert({x, {r, c}}), seen.push_back(x);
    bool good = (int)stops.size() == k + 1 && (int)seen.size() == k + 1;
    if (!good) return puts("Wrong Board"), 0;
    vector<vector<int>> board(m, vector<int>(n));
    pair<int, int> last = stops.begin()->S;
    int place = 0;
    for (auto stop : stops) {
        pair<int, int> now = stop.S;
        int down = abs(now.F - last.F), right = abs(now.S - last.S);
        if (now.F != last.F && now.S != last.S && down != right) good = false;
        board[now.F][now.S] = ++place;
        last = now;
    }
    if (!good) return puts("Wrong Board"), 0;
    for (int r = 0; r < m; r++)
        for (int c = 0; c < n; c++) cout << board[r][c] << " \n"[c == n - 1];
}
