#pragma once

#include "outline.h"
#include "phrase.h"

// What dragging rows of an Outline onto another does to the scene.
namespace topple {

struct Drop {
    enum class Place : std::uint8_t { Above, Into, Below };

    Ref target;
    Place place = Place::Into;
};

/// The drop that the pointer means, `share` of the way down a row.
Drop dropAt(const Outline& outline, const Selection& dragged, std::size_t row, double share);

/// Why it cannot be done, or nothing if it can.
std::optional<Phrase> refusal(const Outline& outline, const Selection& dragged, const Drop& drop);

/// `outline` must be of `scene`, and the drop not refused. What lies in something else that is dragged stays there.
void applyDrop(Scene& scene, const Outline& outline, const Selection& dragged, const Drop& drop);

} // namespace topple
