#include "kernel_table.h"

#include <cstdlib>
#include <string_view>

namespace topple::detail {

const Kernels& chooseKernels() {
#ifdef TOPPLE_HAS_AVX2_KERNELS
    const char* wanted = std::getenv("TOPPLE_SIMD");
    const bool forbidden = wanted != nullptr && std::string_view(wanted) == "baseline";
    if (!forbidden && xsimd::available_architectures().avx2 != 0) return avx2Kernels();
#endif
#if XSIMD_WITH_SSE2 && !XSIMD_WITH_AVX2
    return kernelTable<xsimd::batch<float, xsimd::sse2>>;
#elif XSIMD_WITH_AVX2
    return kernelTable<xsimd::batch<float, xsimd::avx2>>;
#else
    return kernelTable<xsimd::batch<float>>;
#endif
}

} // namespace topple::detail
