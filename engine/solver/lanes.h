#pragma once

#include "blocks.h"

#include <xsimd/xsimd.hpp>

#if defined(_MSC_VER)
#define TOPPLE_INLINE __forceinline
#define TOPPLE_UNROLL
#define TOPPLE_FLATTEN
#else
#define TOPPLE_INLINE inline __attribute__((always_inline))
#define TOPPLE_UNROLL _Pragma("GCC unroll 4")
#define TOPPLE_FLATTEN __attribute__((flatten))
#endif

// Moving between records and lanes. Everything here and in the kernels is a template on the batch type F, so no
// function compiled for AVX2 shares its name with one that runs without.
namespace topple::detail {

template <class F>
struct Four {
    F x, y, z, w;
};

/// Loads four floats from `place(lane)` for each lane, and transposes them.
template <class F, class Place>
TOPPLE_INLINE Four<F> gather(Place place) {
#if XSIMD_WITH_AVX2
    const auto pair = [&](int lane) { return _mm256_loadu2_m128(place(lane + 4), place(lane)); };
    const __m256 a = pair(0), b = pair(1), c = pair(2), d = pair(3);
    const __m256 abLow = _mm256_unpacklo_ps(a, b), cdLow = _mm256_unpacklo_ps(c, d);
    const __m256 abHigh = _mm256_unpackhi_ps(a, b), cdHigh = _mm256_unpackhi_ps(c, d);
    return {_mm256_shuffle_ps(abLow, cdLow, 0x44), _mm256_shuffle_ps(abLow, cdLow, 0xee),
            _mm256_shuffle_ps(abHigh, cdHigh, 0x44), _mm256_shuffle_ps(abHigh, cdHigh, 0xee)};
#elif XSIMD_WITH_SSE2
    __m128 a = _mm_load_ps(place(0)), b = _mm_load_ps(place(1)), c = _mm_load_ps(place(2)), d = _mm_load_ps(place(3));
    _MM_TRANSPOSE4_PS(a, b, c, d);
    return {a, b, c, d};
#else
    float columns[4][F::size];
    for (std::size_t lane = 0; lane < F::size; ++lane)
        for (std::size_t i = 0; i < 4; ++i) columns[i][lane] = place(static_cast<int>(lane))[i];
    return {F::load_unaligned(columns[0]), F::load_unaligned(columns[1]), F::load_unaligned(columns[2]),
            F::load_unaligned(columns[3])};
#endif
}

/// The reverse of `gather`.
template <class F, class Place>
TOPPLE_INLINE void scatter(const Four<F>& four, Place place) {
#if XSIMD_WITH_AVX2
    const __m256 xyLow = _mm256_unpacklo_ps(four.x, four.y), zwLow = _mm256_unpacklo_ps(four.z, four.w);
    const __m256 xyHigh = _mm256_unpackhi_ps(four.x, four.y), zwHigh = _mm256_unpackhi_ps(four.z, four.w);
    _mm256_storeu2_m128(place(4), place(0), _mm256_shuffle_ps(xyLow, zwLow, 0x44));
    _mm256_storeu2_m128(place(5), place(1), _mm256_shuffle_ps(xyLow, zwLow, 0xee));
    _mm256_storeu2_m128(place(6), place(2), _mm256_shuffle_ps(xyHigh, zwHigh, 0x44));
    _mm256_storeu2_m128(place(7), place(3), _mm256_shuffle_ps(xyHigh, zwHigh, 0xee));
#elif XSIMD_WITH_SSE2
    __m128 a = four.x, b = four.y, c = four.z, d = four.w;
    _MM_TRANSPOSE4_PS(a, b, c, d);
    _mm_store_ps(place(0), a);
    _mm_store_ps(place(1), b);
    _mm_store_ps(place(2), c);
    _mm_store_ps(place(3), d);
#else
    float columns[4][F::size];
    four.x.store_unaligned(columns[0]);
    four.y.store_unaligned(columns[1]);
    four.z.store_unaligned(columns[2]);
    four.w.store_unaligned(columns[3]);
    for (std::size_t lane = 0; lane < F::size; ++lane)
        for (std::size_t i = 0; i < 4; ++i) place(static_cast<int>(lane))[i] = columns[i][lane];
#endif
}

/// As many of a block's lanes as a batch holds.
template <class F>
struct Strip {
    std::uint32_t first;

    TOPPLE_INLINE F operator()(const Lanes& lanes) const { return F::load_aligned(lanes.value + first); }
    TOPPLE_INLINE void set(Lanes& lanes, const F& value) const { value.store_aligned(lanes.value + first); }
    TOPPLE_INLINE void add(Lanes& lanes, const F& value) const { set(lanes, (*this)(lanes) + value); }

    /// The row at `offset` bytes into each of the records that `indices` names.
    template <class Record>
    TOPPLE_INLINE Four<F> read(const Record* records, const std::uint32_t* indices, std::size_t offset = 0) const {
        return gather<F>([&](int lane) {
            return reinterpret_cast<const float*>(reinterpret_cast<const char*>(records + indices[first + lane]) +
                                                  offset);
        });
    }
    template <class Record>
    TOPPLE_INLINE void write(const Four<F>& four, Record* records, const std::uint32_t* indices,
                             std::size_t offset = 0) const {
        scatter(four, [&](int lane) {
            return reinterpret_cast<float*>(reinterpret_cast<char*>(records + indices[first + lane]) + offset);
        });
    }
};

/// Makes a Kernel of `work(context, block, strip)`.
template <class F, auto blocks, auto work>
TOPPLE_FLATTEN void forEachStrip(const KernelContext& shared, std::size_t first, std::size_t last) {
    // A copy, since a store through a batch may alias anything and would have each pointer loaded again.
    const KernelContext context = shared;
    for (std::size_t index = first; index < last; ++index) {
        auto& block = (context.*blocks)[index];
        work(context, block, Strip<F>{0});
        if constexpr (F::size < blockWidth)
            if (block.count > F::size) work(context, block, Strip<F>{F::size});
    }
}

/// The velocities of the two bodies in each lane, with what it takes to change them.
template <class F>
struct BodyPair {
    Four<F> a, b;
    F invMassA, invInertiaA, invMassB, invInertiaB;

    template <class Block>
    TOPPLE_INLINE BodyPair(const Quad* velocity, const Block& block, Strip<F> strip)
        : a(block.readsA ? strip.read(velocity, block.bodyA) : Four<F>{F(0.F), F(0.F), F(0.F), F(0.F)}),
          b(strip.read(velocity, block.bodyB)),
          invMassA(strip(block.invMassA)),
          invInertiaA(strip(block.invInertiaA)),
          invMassB(strip(block.invMassB)),
          invInertiaB(strip(block.invInertiaB)) {}

    TOPPLE_INLINE Vector<F> relative() const { return {b.x - a.x, b.y - a.y}; }

    /// `linear` acts on B, and on A in reverse.
    TOPPLE_INLINE void push(const Vector<F>& linear) {
        a.x -= invMassA * linear.x;
        a.y -= invMassA * linear.y;
        b.x += invMassB * linear.x;
        b.y += invMassB * linear.y;
    }
    TOPPLE_INLINE void twist(const F& onA, const F& onB) {
        a.z += invInertiaA * onA;
        b.z += invInertiaB * onB;
    }
    TOPPLE_INLINE void save(Quad* velocity, const BlockHeader& block, Strip<F> strip) const {
        if (block.writesA) strip.write(a, velocity, block.bodyA);
        strip.write(b, velocity, block.bodyB);
    }
};

/// 1 / k, or 0 where nothing can move.
template <class F>
TOPPLE_INLINE F massOf(const F& k) {
    return select(k > F(1e-30F), F(1.F) / k, F(0.F));
}

template <class F>
TOPPLE_INLINE F within(const F& value, const F& limit) {
    return min(max(value, -limit), limit);
}

} // namespace topple::detail
