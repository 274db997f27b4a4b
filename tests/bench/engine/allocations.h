#pragma once

#include <cstdint>

namespace topple::bench {

/// How many times any thread has called operator new since the program began.
std::uint64_t allocationCount();

} // namespace topple::bench
