// What the program's worker offers to our own C++ code: see program-worker.js.
#pragma once

#include <cstddef>

#define IMPORTED(name) __attribute__((import_module("host"), import_name(#name)))
#define EXPORTED(name) __attribute__((export_name(#name)))
#define REPLACEABLE __attribute__((weak))  // A program may define such a name itself.

namespace host {

IMPORTED(memoryLimit) size_t memory_limit();
[[noreturn]] IMPORTED(passMemoryLimit) void pass_memory_limit();
[[noreturn]] IMPORTED(lackMemory) void lack_memory();
[[noreturn]] IMPORTED(abort) void abort();
[[noreturn]] IMPORTED(lackStack) void lack_stack();
IMPORTED(checkMemory) void check_memory();
IMPORTED(doubt) void doubt(unsigned line);
IMPORTED(hop) void hop(int function);

}  // namespace host

// A checked build keeps here the line that it is at, and that of its last call to its own function.
extern "C" int __gridwork_line, __gridwork_call;
