// Contestants raise the stack's limit, which here is as high as the memory limit already.
#pragma once
#pragma GCC system_header

typedef unsigned long long rlim_t;
struct rlimit { rlim_t rlim_cur, rlim_max; };
#define RLIMIT_STACK 3
#define RLIM_INFINITY (~0ULL)

inline int getrlimit(int, rlimit* __limit) { return *__limit = {RLIM_INFINITY, RLIM_INFINITY}, 0; }
inline int setrlimit(int, const rlimit*) { return 0; }
