#include <bits/stdc++.h>
using namespace std;
int n, m;
vector<long long> depth;
vector<int> label, deep;
vector<bool> seen;
priority_queue<pair<int, int>> shallow;
void spread(int cell) {
    if (depth[cell] > 0) return deep.push_back(cell);
    int r = cell / m, c = cell % m;
    for (int next : {r ? cell - m : cell, r + 1 < n ? cell + m : cell, c ? cell - 1 : cell, c + 1 < m ? cell + 1 : cell})
        if (!seen[next]) seen[next] = true, spread(next);
}
long long above(long long level) {
    long long sum = 0;
    for (int cell : deep) sum += max(0LL, depth[cell] - level);
    return sum;
}
int main() {
    int x, y;
    long long k;
    cin >> n >> m >> x >> y >> k;
    depth.resize(n * m), label.resize(n * m), seen.resize(n * m);
    for (auto& one : depth) cin >> one;
    for (auto& one : label) cin >> one;
    seen[(x - 1) * m + y - 1] = true;
    spread((x - 1) * m + y - 1);
    while (k > above(1)) {
        k -= above(1) + 1;
        for (int cell : deep) depth[cell] = 1, shallow.push({label[cell], cell});
        deep.clear();
        int full = shallow.top().second;
        shallow.pop();
        depth[full] = 0;
        spread(full);
    }
    long long low = 1, high = 1e12;
    while (low < high) {
        long long middle = (low + high) / 2;
        if (above(middle) <= k) high = middle;
        else low = middle + 1;
    }
    k -= above(low);
    sort(deep.begin(), deep.end(), [](int a, int b) { return label[a] > label[b]; });
    for (int cell : deep)
        if (depth[cell] >= low) depth[cell] = low - (k-- > 0);
    for (int cell = 0; cell < n * m; cell++) cout << depth[cell] << " \n"[cell % m == m - 1];
}
