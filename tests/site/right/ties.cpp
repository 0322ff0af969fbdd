#include <bits/stdc++.h>
using namespace std;

// The order of equal elements is unspecified, but this program has always been built by GCC.
void check() {
    unsigned long long order = 0;
    auto by_first = [](const pair<int, int>& a, const pair<int, int>& b) { return a.first < b.first; };
    for (int size = 0; size < 300; size += 7) {
        vector<pair<int, int>> items;
        for (int at = 0; at < size; at++) items.emplace_back(at * at * 31 % 11, at);
        priority_queue<pair<int, int>, decltype(items), decltype(by_first)> heap(by_first, items);
        heap.emplace(5, size);
        for (; !heap.empty(); heap.pop()) order = order * 3 + heap.top().second;
        sort(items.begin(), items.end(), by_first);
        for (auto item : items) order = order * 3 + item.second;
    }
    assert(order == 12076763518229336297ULL);
}
