#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
#include <sys/resource.h>
using namespace std;
using namespace __gnu_pbds;

typedef tree<int, null_type, less<int>, rb_tree_tag, tree_order_statistics_node_update> unused_set;
constexpr double PI = acos(-1), MIXED = sin(1) + exp(2) + cbrt(27) + pow(-2, 3) + abs(-3);
const int N = pow(10, 5), LOG = log2(N) + 1, ROOT = sqrt(N), BITS = ceil(log2(1024));
int table[LOG][ROOT], pow10[BITS], HUGE;
void __print(int) {}

struct Stone {
    int weight;
    bool operator<(const Stone& other) { return weight < other.weight; }
    bool operator==(const Stone& other) { return weight == other.weight; }
};

void check() {
    volatile double one = 1;
    assert(PI == acos(-one) && N == 100000 && LOG == 17 && ROOT == 316 && BITS == 10);
    assert(abs(MIXED - (sin(one) + exp(2 * one) - 2)) < 1e-14);
    vector<Stone> stones{{3}, {1}, {1}};
    sort(stones.begin(), stones.end());
    assert(unique(stones.begin(), stones.end()) == stones.begin() + 2 && stones[1].weight == 3);
    uint small = 1;
    ushort smaller = 2;
    ulong large = 1ULL << 40;
    assert(abs(-(__int128)large) == large && 0 <= small <= smaller);
    bitset<200> bits;
    bits[3] = bits[150] = true;
    assert(bits._Find_first() == 3 && bits._Find_next(3) == 150 && bits._Find_next(150) == 200);
    gp_hash_table<int, int> counts;
    __print(++counts[1]);
    multimap<int, int> equal{{5, 0}, {5, 1}, {5, 2}};
    assert(equal.find(5)->second == 0 && equal.find(4) == equal.end());
    array<int, 3> three{1, 2, 3};
    int *first = three.begin(), infinity = 1e10;
    random_shuffle(first, three.end());
    basic_string<int> numbers{1, 2};
    assert(numbers + 3 > numbers && infinity == INT_MAX && (__int64_t)powl(3 * one, 39) % 1000 == 267);
    string unit;
    double length;
    stringstream("-1.5e1cm") >> length >> unit;
    assert(length == -15 && unit == "cm");
    auto down = [](auto self, int depth) -> int { return depth ? self(self, depth - 1) : 0; };
    assert(down(down, 3000) == 0);
    rlimit limit;
    assert(getrlimit(RLIMIT_STACK, &limit) == 0);
}
