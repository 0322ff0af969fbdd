#include <iostream>

int main() {
    int n, m, row[9];
    for (std::cin >> n >> m; n--;) {
        for (int c = 0; c < m; c++) std::cin >> row[c];
        for (int c = m; c--;) std::cout << row[c] << (c ? ' ' : '\n');
    }
}
