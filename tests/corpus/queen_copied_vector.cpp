#include <bits/stdc++.h>
using namespace std;
struct Stop {
    long long number;
    int row, column;
};
int answer[305][305];
bool earlier(const Stop& a, const Stop& b) { return a.number < b.number; }
__attribute__((noinline)) Stop at(vector<Stop> all, int i) { return all[i]; }
int main() {
    int rows, columns, moves;
    cin >> rows >> columns >> moves;
    vector<Stop> stops;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            long long number;
            cin >> number;
            if (number > 0) stops.push_back({number, r, c});
        }
    sort(stops.begin(), stops.end(), earlier);
    int count = stops.size();
    bool good = count == moves + 1;
    for (int i = 1; i < count; i++) {
        Stop from = stops[i - 1], to = at(stops, i);
        int down = abs(to.row - from.row), across = abs(to.column - from.column);
        if (from.number == to.number) good = false;
        if (down && across && down != across) good = false;
    }
    if (!good) {
        cout << "Wrong Board\n";
        return 0;
    }
    for (int i = 0; i < count; i++) answer[stops[i].row][stops[i].column] = i + 1;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < columns; c++) cout << answer[r][c] << ' ';
        cout << '\n';
    }
}
