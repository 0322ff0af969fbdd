// A fixed piece of work like a contestant's: it prints, reads, sorts and fills a table.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    const int side = 160;
    std::vector<long long> cells(side * side);
    unsigned long long state = 1;
    for (long long& cell : cells) {
        char text[24];
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        snprintf(text, sizeof text, "%llu", state >> 34);
        cell = atoll(text);
    }
    std::sort(cells.begin(), cells.end(), [](long long a, long long b) { return a > b; });
    for (int round = 0; round < 20; round++) {
        for (int at = side; at < side * side; at++) {
            cells[at] = (cells[at] + std::max(cells[at - 1], cells[at - side])) % 1000000007;
        }
    }
    printf("%lld\n", cells.back());
}
