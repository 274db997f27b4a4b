#pragma once

#include "linkage.h"

namespace topple::detail {

/// min <= ratio * rotationB - rotationA <= max
///
/// A motor has the same row, but holds its rate of change and has no error.
struct Angle {
    static constexpr bool limited = true;

    template <class T>
    static std::array<Row<T>, 1> rows(const Linkage<T>& linkage) {
        return {angleRow(linkage)};
    }
};

} // namespace topple::detail
