#pragma once

#include "edits.h"

#include <array>

// Joints that take more than two points to place, and assemblies of joints. Like the other edits, each is meant to be
// called from a Document::Edit. Each returns all that it added, which the bodies satisfy as they stand.
namespace topple {

/// Lets `slider` run from where it is held to `travel` further on, which is in the world and not zero.
Selection addLine(Scene& scene, Key rail, Hold slider, Vec2 travel);

/// A taut rope that runs through a load, its wheel, the other wheel and the other load.
Selection addPulley(Scene& scene, const std::array<Hold, 4>& route);

/// A spring on which the heavier body bounces at the same easy pace, whatever the two masses.
Selection addSpring(Scene& scene, Hold first, Hold second);

/// A pivot about which `arm` can turn from `least` to `most` radians away from where it is.
Selection addHinge(Scene& scene, Key frame, Hold arm, double least, double most);

/// A new wheel that drives a dynamic body to the right, on a vertical suspension sprung for half of that body.
/// It joins that body's compound.
Selection addWheel(Scene& scene, Hold axle, double radius);

/// Links that are pinned end to end.
struct Chain {
    bool planks = false; ///< Boxes; otherwise capsules.
    double thickness = 0;
    Ring pins;                         ///< In the world, with a link between each two. None, or at least two.
    Key first = scene::builtin::world; ///< What the first pin holds on to.
    std::optional<Key> last;           ///< Unset, that end hangs free.
};

/// Returns the one compound that holds the links and their pins.
Selection addChain(Scene& scene, const Chain& chain);

/// What a distance or pulley joint limits, as the bodies stand.
double lengthOf(const Scene& scene, const scene::Joint& joint);

} // namespace topple
