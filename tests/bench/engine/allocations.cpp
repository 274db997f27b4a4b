#include "allocations.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

// Operator new takes no context, so its count has to be global.
std::atomic<std::uint64_t> allocations{0};

void* counted(void* block) {
    if (!block) throw std::bad_alloc();
    allocations.fetch_add(1, std::memory_order_relaxed);
    return block;
}

} // namespace

std::uint64_t topple::bench::allocationCount() {
    return allocations.load(std::memory_order_relaxed);
}

// The standard array and nothrow forms call these.
void* operator new(std::size_t size) {
    return counted(std::malloc(std::max<std::size_t>(size, 1)));
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t) noexcept {
    std::free(block);
}

// Windows has no aligned_alloc, so over-aligned blocks go uncounted there.
#ifndef _WIN32
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
}

void operator delete(void* block, std::align_val_t) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    std::free(block);
}
#endif
