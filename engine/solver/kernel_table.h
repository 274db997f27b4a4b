#pragma once

#include "contact_kernel.h"
#include "joint_kernel.h"

namespace topple::detail {

/// Calls `work` with the offset, in floats, of each batch in a range of pairs of bodies.
template <class F, class Work>
TOPPLE_INLINE void forEachBodyBatch(std::size_t first, std::size_t last, Work work) {
    for (std::size_t at = first * 8; at < last * 8; at += F::size) work(at);
}

template <class F>
void advanceBodies(const KernelContext& context, std::size_t first, std::size_t last) {
    const auto* velocity = reinterpret_cast<const float*>(context.velocity);
    auto* delta = reinterpret_cast<float*>(context.delta);
    const F h(context.h);
    forEachBodyBatch<F>(first, last, [&](std::size_t at) {
        (F::load_unaligned(delta + at) + h * F::load_unaligned(velocity + at)).store_unaligned(delta + at);
    });
}

/// What a body gained in the last sub-step is its forces plus every impulse that its constraints now hold.
/// Giving it that again both integrates the forces and warm-starts the constraints, without visiting them.
template <class F>
void extrapolateBodies(const KernelContext& context, std::size_t first, std::size_t last) {
    auto* velocity = reinterpret_cast<float*>(context.velocity);
    auto* previous = reinterpret_cast<float*>(context.previous);
    forEachBodyBatch<F>(first, last, [&](std::size_t at) {
        const F now = F::load_unaligned(velocity + at);
        (now + (now - F::load_unaligned(previous + at))).store_unaligned(velocity + at);
        now.store_unaligned(previous + at);
    });
}

template <class F>
inline constexpr Kernels kernelTable{ContactKernel<F>::table(), JointKernels<F>::table(), advanceBodies<F>,
                                     extrapolateBodies<F>};

} // namespace topple::detail
