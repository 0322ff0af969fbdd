#include <iostream>
using namespace std;

int bitset, y1, size;  // GCC's <iostream> has no bitset or y1, and before C++17 no size.

void check() {
    int zeros[bitset + size + 3] = {0};
    if (zeros[2] || INT32_MAX < 0) throw 1;
}
