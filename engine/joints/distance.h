#pragma once

#include "linkage.h"

namespace topple::detail {

/// min <= |gap| <= max
struct Separation {
    static constexpr bool limited = true;

    template <class T>
    static std::array<Row<T>, 1> rows(const Linkage<T>& linkage) {
        using std::sqrt;
        // Anchors that coincide have no direction between them, so they part along x.
        const T size = sqrt(dot(linkage.gap, linkage.gap));
        const auto apart = size > T(1e-6F);
        const T scale = T(1) / select(apart, size, T(1));
        return {gapAlongFixed(linkage, {select(apart, linkage.gap.x * scale, T(1)), linkage.gap.y * scale})};
    }
};

} // namespace topple::detail
