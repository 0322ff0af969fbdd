#include <bits/stdc++.h>
using namespace std;

string seen;
struct Guard { ~Guard() { seen += "~"; } };
struct Failure : runtime_error { Failure() : runtime_error("deep") {} };
void descend(int depth) { Guard guard; depth ? descend(depth - 1) : throw Failure(); }

void check() {
    try { descend(2); } catch (int) { abort(); } catch (const exception& e) { seen += e.what(); }
    try {
        try { throw 5; } catch (...) { seen += " any"; throw; }
    } catch (long long) { abort(); } catch (int number) { seen += to_string(number); }
    try { stoi("x"); } catch (invalid_argument&) { seen += " stoi"; }
    try { vector<int>().at(1); } catch (out_of_range) { seen += " at"; }
    try { throw " text"; } catch (const char* text) { seen += text; }
    assert(seen == "~~~deep any5 stoi at text");
}
