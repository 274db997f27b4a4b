// The only file that is compiled for AVX2.
#ifdef TOPPLE_HAS_AVX2_KERNELS
#include "kernel_table.h"

namespace topple::detail {

const Kernels& avx2Kernels() {
    return kernelTable<xsimd::batch<float, xsimd::avx2>>;
}

} // namespace topple::detail
#endif
