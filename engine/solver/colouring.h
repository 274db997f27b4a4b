#pragma once

#include <bit>
#include <cstdint>

// No dynamic body appears twice in a colour, so a colour's constraints can be solved at once, in any lanes and on
// any threads, with the same result. A constraint keeps its colour for life, which keeps the solving order steady.
namespace topple::detail {

using Colour = std::uint8_t;
/// A bit for each colour that a body's constraints have taken.
using ColourSet = std::uint64_t;

/// Constraints with only one dynamic body come last, so that the ground has the last word.
inline constexpr Colour firstAnchoredColour = 32;
/// For constraints that found no free colour, and are solved one by one.
inline constexpr Colour overflowColour = 63;
inline constexpr Colour noColour = 255;

/// A null set stands for a body that is not dynamic.
inline Colour claimColour(ColourSet* a, ColourSet* b) {
    constexpr ColourSet shared = (ColourSet{1} << firstAnchoredColour) - 1;
    constexpr ColourSet overflow = ColourSet{1} << overflowColour;
    const ColourSet taken = (a ? *a : 0) | (b ? *b : 0);
    const ColourSet free = (~taken & (a && b ? shared : ~shared)) | overflow;
    const ColourSet lowest = free & (~free + 1);
    if (a) *a |= lowest;
    if (b) *b |= lowest;
    return static_cast<Colour>(std::countr_zero(lowest));
}

inline void releaseColour(Colour colour, ColourSet* a, ColourSet* b) {
    if (a) *a &= ~(ColourSet{1} << colour);
    if (b) *b &= ~(ColourSet{1} << colour);
}

} // namespace topple::detail
