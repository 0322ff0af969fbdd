// Flood in O(nm log nm). No pit fills until every reachable pit is at depth 1, so level each
// batch of newly reachable pits down to 1, then fill the reachable pit with the largest label.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

int n, m;
vector<long long> depth;
vector<int> label;
vector<bool> seen;

// Spreads from a flat cell and returns the pits that are touched for the first time.
vector<int> spread(int from) {
    const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
    vector<int> flat{from}, pits;
    while (!flat.empty()) {
        int cell = flat.back();
        flat.pop_back();
        for (int side = 0; side < 4; side++) {
            int r = cell / m + down[side], c = cell % m + right[side], next = r * m + c;
            if (r < 0 || r >= n || c < 0 || c >= m || seen[next]) continue;
            seen[next] = true;
            (depth[next] > 0 ? pits : flat).push_back(next);
        }
    }
    return pits;
}

long long cost(const vector<int>& pits, long long level) {
    long long units = 0;
    for (int pit : pits) units += max(0LL, depth[pit] - level);
    return units;
}

// Spends the last units: levels the pits, then lowers those with the largest labels.
void finish(vector<int> pits, long long units) {
    long long low = 1, high = 1;
    for (int pit : pits) high = max(high, depth[pit]);
    while (low < high) {
        long long middle = (low + high) / 2;
        if (cost(pits, middle) <= units) high = middle;
        else low = middle + 1;
    }
    units -= cost(pits, low);
    sort(pits.begin(), pits.end(), [](int a, int b) { return label[a] > label[b]; });
    for (int pit : pits) {
        if (depth[pit] < low) continue;
        depth[pit] = low;
        if (units > 0) depth[pit]--, units--;
    }
}

int main() {
    int x, y;
    long long k;
    if (scanf("%d %d %d %d %lld", &n, &m, &x, &y, &k) != 5) return 1;
    depth.resize(n * m), label.resize(n * m), seen.resize(n * m);
    for (auto& value : depth)
        if (scanf("%lld", &value) != 1) return 1;
    for (auto& value : label)
        if (scanf("%d", &value) != 1) return 1;

    int entry = (x - 1) * m + y - 1;
    seen[entry] = true;
    vector<int> batch = depth[entry] > 0 ? vector<int>{entry} : spread(entry);
    priority_queue<pair<int, int>> frontier;
    while (true) {
        long long levelling = cost(batch, 1);
        if (k <= levelling) {
            finish(batch, k);
            break;
        }
        for (int pit : batch) depth[pit] = 1, frontier.push({label[pit], pit});
        if (frontier.empty()) break;
        int pit = frontier.top().second;
        frontier.pop();
        depth[pit] = 0;
        k -= levelling + 1;
        batch = spread(pit);
    }
    for (int cell = 0; cell < n * m; cell++)
        printf("%lld%c", depth[cell], cell % m == m - 1 ? '\n' : ' ');
}
