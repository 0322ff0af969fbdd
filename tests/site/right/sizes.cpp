#include <bits/stdc++.h>
using namespace std;

int width(long value) { return 8 * sizeof value; }
int width(long long value) { return 8 * sizeof value; }
template <class T, size_t N> size_t length(const array<T, N>&) { return N; }
template <class... T> bool all_wrap(T... empty) { return ((long long)(empty.size() - 1) + ...) < 0; }

void check() {
    vector<int> v;
    string s;
    long long place = s.find('x'), last = strlen("") - 1;
    size_t unsigned_place = s.find("x");
    assert(place == -1 && last == -1 && unsigned_place == -1 && unsigned_place == string::npos);
    assert(all_wrap(v, s, deque<int>(), set<int>(), map<int, int>(), queue<int>(), list<int>()));
    assert(all_wrap(unordered_set<int>(), vector<bool>(), string_view(), array<int, 0>()));
    v.resize(100000);
    assert(v.size() * v.size() == 1e10 && (v.end() - v.begin()) * 100000 == 1e10);
    int row[5] = {};
    assert(min(v.size(), 1UL) == 1 && max(row + 3 - row, 0L) == 3 && length(array<int, 3>()) == 3);

    long big;
    unsigned long bigger;
    sscanf("4294967296 5000000000", "%ld %lu", &big, &bigger);
    assert(big == 1L << 32 && bigger == stoul("5000000000") && LONG_MAX == LLONG_MAX);
    assert(width(big) == 64 && width(1LL) == 64 && __builtin_popcountl(-1L) == 64);
    size_t end;
    assert(stoi("12x", &end) == 12 && end == 2 && bitset<64>(big).to_ulong() == big);
    char text[99];
    sprintf(text, "%ld %lu %d %zu %ld %.1f %s", row + 3 - row, v.size(), v.size(), sizeof row, big, 1.5, "x");
    assert(text == string("3 100000 100000 20 4294967296 1.5 x"));
    sprintf(text, "%*d%c%.1Lf%%%Ld", 2, 7LL, 'c', 2.5L, 1LL << 32);
    assert(text == string(" 7c2.5%4294967296") && mt19937(1)() << 20 > UINT_MAX);
}
