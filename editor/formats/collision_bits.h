#pragma once

#include "export_job.h"

namespace topple {

/// Our three pairs of filter bits as the one pair that other engines have. The designer's own bits are kept if they
/// mean the same there. Otherwise each kind of shape gets a bit to itself, and a mask of the kinds that it meets.
class CollisionBits {
public:
    struct Bits {
        std::uint32_t group = 1;
        std::uint32_t mask = ~0U;
    };
    /// Whose mask must hold the other's group for two to meet.
    enum class Rule : std::uint8_t { Both, Either };

    CollisionBits(ExportJob& job, Rule rule);

    Bits of(const scene::Shape& shape) const { return bits_.at(sortOf(shape)); }

private:
    using Sort = std::pair<InteractionType, Key>; ///< A role and a filter.

    static Sort sortOf(const scene::Shape& shape);

    std::map<Sort, Bits> bits_;
};

} // namespace topple
