// Linked into every program: it takes memory as the program needs it, and counts it as Linux does.

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "host.h"

extern "C" {
bool __gridwork_is_reserving;                         // set by vector::reserve, for one allocation
REPLACEABLE extern const uint64_t __gridwork_zeros;  // the size of the arrays: see rewriting.js
}

namespace {

constexpr uint64_t PAGE = 1 << 16, MOST_BYTES = 0xE0000000;  // Above that, a full stack must trap.
size_t held_bytes, most_held_bytes;

uint64_t memory_end() { return PAGE * __builtin_wasm_memory_size(0); }

void grow(uint64_t bytes) {
    const bool fits = memory_end() + bytes < MOST_BYTES;
    if (!fits || __builtin_wasm_memory_grow(0, bytes / PAGE + 1) == SIZE_MAX) host::lack_memory();
}

// The large blocks that are not counted. Freeing one must not lower the count.
constexpr size_t MOST_UNCOUNTED = MOST_BYTES / PAGE;
bool is_uncounted[MOST_UNCOUNTED];  // by the page in which a block starts: no two share one

bool& uncounted(void* block) { return is_uncounted[reinterpret_cast<uintptr_t>(block) / PAGE]; }

// Linux counts a page only once it is touched. The worker sees which pages hold anything, but
// cannot see those that were filled with zeros. So what a container fills is counted here.
void* allocated(size_t size, bool is_filled) {
    static const size_t limit = host::memory_limit();
    if (is_filled && uint64_t{held_bytes} + size > limit) host::pass_memory_limit();
    void* block = malloc(size ? size : 1);
    if (!block) host::lack_memory();
    if (!is_filled) uncounted(block) = true;
    held_bytes += is_filled ? malloc_usable_size(block) : 0;
    most_held_bytes = std::max(most_held_bytes, held_bytes);
    return block;
}

}  // namespace

EXPORTED(mostHeldBytes) size_t gridwork_most_held_bytes() { return most_held_bytes; }

// The worker calls this first, so the heap starts after the arrays.
EXPORTED(placeZeros) void gridwork_place_zeros() { grow(&__gridwork_zeros ? __gridwork_zeros : 0); }

REPLACEABLE void* operator new(size_t size) {
    const bool is_filled = !__gridwork_is_reserving || size < PAGE;
    __gridwork_is_reserving = false;
    return allocated(size, is_filled);
}

REPLACEABLE void* operator new[](size_t size) { return allocated(size, size < PAGE); }

REPLACEABLE void operator delete(void* block) noexcept {
    const size_t size = malloc_usable_size(block);
    if (size < PAGE || !std::exchange(uncounted(block), false)) held_bytes -= std::min(held_bytes, size);
    free(block);
}

// The heap grows in large steps, since each one is slow.
extern "C" void* sbrk(intptr_t more) {
    static const uint64_t start = memory_end();
    static uint64_t top = start;
    const uint64_t old_top = top;
    top += static_cast<size_t>(more);
    if (top > memory_end()) {
        if (old_top - start > host::memory_limit()) host::check_memory();
        grow(top - memory_end() + (old_top - start) / 8 + 16 * PAGE);
    }
    return reinterpret_cast<void*>(old_top);
}
