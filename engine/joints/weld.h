#pragma once

#include "pivot.h"

namespace topple::detail {

/// gap = 0, and rotationB - rotationA = phase
struct Weld {
    static constexpr bool limited = false;

    template <class T>
    static std::array<Row<T>, 3> rows(const Linkage<T>& linkage) {
        const auto [x, y] = Pivot::rows(linkage);
        return {x, y, angleRow(linkage)};
    }
};

} // namespace topple::detail
