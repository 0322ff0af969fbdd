#include <bits/stdc++.h>
using namespace std;

int hardly_touched[20000][20000], *fifth_row = hardly_touched[5];

void check() {
    volatile int index = 19999;
    hardly_touched[index][index] = 3, fifth_row[0] = 4;
    assert(hardly_touched[19999][19999] == 3 && hardly_touched[5][0] == 4 && !fifth_row[index]);
    vector<queue<int>> queues(90000);
    for (auto& one : queues) one.push(1);
    vector<int> reserved;
    reserved.reserve(100000000);
    int* volatile untouched = new int[100000000];
    volatile int on_the_stack[3000000];
    on_the_stack[0] = on_the_stack[2999999] = untouched[index] = reserved.capacity();
}
