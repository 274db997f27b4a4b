#pragma once

#include "linkage.h"

namespace topple::detail {

/// gap = 0
struct Pivot {
    static constexpr bool limited = false;

    template <class T>
    static std::array<Row<T>, 2> rows(const Linkage<T>& linkage) {
        const auto& [armA, armB, gap, axis, angle, ratio] = linkage;
        return {{{gap.x, {T(1), T(0)}, armA.y, -armB.y}, {gap.y, {T(0), T(1)}, -armA.x, armB.x}}};
    }
};

} // namespace topple::detail
