#pragma once

#include "linkage.h"

namespace topple::detail {

/// cross(axis, gap) = 0, and min <= dot(axis, gap) <= max
struct Line {
    static constexpr bool limited = true;

    template <class T>
    static std::array<Row<T>, 2> rows(const Linkage<T>& linkage) {
        // The axis turns with A, which is as though A's anchor lay under B's.
        Linkage<T> slid = linkage;
        slid.armA = linkage.armA + linkage.gap;
        return {gapAlongFixed(slid, perp(linkage.axis)), gapAlongFixed(slid, linkage.axis)};
    }
};

} // namespace topple::detail
