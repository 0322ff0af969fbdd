#include <cstdio>

int main() {
    long long m = 0, n = 0;
    scanf("%I64d", &m);
    scanf("%d", &n);
    puts("Wrong Board");
}
