#include "targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

/// TOPPLE_FUZZ_TARGET in the environment names the target.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT: libFuzzer's name.
    static const FuzzTarget target = [] {
        const char* name = std::getenv("TOPPLE_FUZZ_TARGET");
        const auto found = std::ranges::find(fuzzTargets(), name ? name : "", &FuzzTarget::name);
        if (found == fuzzTargets().end()) throw std::invalid_argument("TOPPLE_FUZZ_TARGET names no target");
        return *found;
    }();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}
