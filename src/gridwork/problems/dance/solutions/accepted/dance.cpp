// Dance in O(nm log nm). Crosses sort as a three-part key does, and the key needs only the two
// smallest heights of the cell's row and of its column.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <tuple>
#include <vector>
using namespace std;

struct Line {
    int first = INT_MAX, second = INT_MAX;
    void add(int height) {
        second = min(second, max(first, height));
        first = min(first, height);
    }
};

using Key = tuple<int, int, int>;

Key key(int own, Line home, Line other) {
    if (tie(other.first, other.second) < tie(home.first, home.second)) swap(home, other);
    int v = home.first, a = home.second;
    int b = own == other.first ? other.second : other.first;
    return a < b ? Key{v, a, b} : Key{v, b, min(a, other.second)};
}

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    vector<int> height(n * m), place(n * m);
    vector<Line> rows(n), columns(m);
    for (int cell = 0; cell < n * m; cell++) {
        if (scanf("%d", &height[cell]) != 1) return 1;
        rows[cell / m].add(height[cell]);
        columns[cell % m].add(height[cell]);
    }
    vector<pair<Key, int>> order(n * m);
    for (int cell = 0; cell < n * m; cell++)
        order[cell] = {key(height[cell], rows[cell / m], columns[cell % m]), cell};
    sort(order.begin(), order.end());
    for (int i = 0; i < n * m; i++) place[order[i].second] = i + 1;
    for (int cell = 0; cell < n * m; cell++)
        printf("%d%c", place[cell], cell % m == m - 1 ? '\n' : ' ');
}
