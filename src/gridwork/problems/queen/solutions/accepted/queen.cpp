// Queen in O(mn log mn). The numbers only grow, so sorting them gives the only possible route.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

struct Stop {
    int number, row, column;
};

bool follows(const Stop& from, const Stop& to) {
    int down = abs(to.row - from.row), right = abs(to.column - from.column);
    return from.number < to.number && (down == 0 || right == 0 || down == right);
}

int main() {
    int m, n, k;
    if (scanf("%d %d %d", &m, &n, &k) != 3) return 1;
    vector<Stop> route;
    for (int row = 0; row < m; row++)
        for (int column = 0; column < n; column++) {
            int number;
            if (scanf("%d", &number) != 1) return 1;
            if (number > 0) route.push_back({number, row, column});
        }
    sort(route.begin(), route.end(), [](auto& a, auto& b) { return a.number < b.number; });

    bool possible = (int)route.size() == k + 1;
    for (int move = 0; possible && move < k; move++)
        possible = follows(route[move], route[move + 1]);
    if (!possible) {
        puts("Wrong Board");
        return 0;
    }
    vector<int> place(m * n);
    for (int i = 0; i <= k; i++) place[route[i].row * n + route[i].column] = i + 1;
    for (int cell = 0; cell < m * n; cell++)
        printf("%d%c", place[cell], cell % n == n - 1 ? '\n' : ' ');
}
