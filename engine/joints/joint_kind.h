#pragma once

#include "angle.h"
#include "distance.h"
#include "line.h"
#include "pivot.h"
#include "weld.h"

#include <cstdint>

namespace topple::detail {

enum class JointKind : std::uint8_t { Pivot, Weld, Distance, Line, Angle, Pulley, User };

/// Whether the kind links two bodies by a fixed definition, from which the wide solver has a kernel.
constexpr bool hasKernel(JointKind kind) {
    return kind <= JointKind::Angle;
}

/// Calls `use` with the definition of a two-body kind.
template <class Use>
decltype(auto) withDefinition(JointKind kind, Use&& use) {
    switch (kind) {
    case JointKind::Pivot: return use(Pivot{});
    case JointKind::Weld: return use(Weld{});
    case JointKind::Distance: return use(Separation{});
    case JointKind::Line: return use(Line{});
    default: return use(Angle{});
    }
}

} // namespace topple::detail
