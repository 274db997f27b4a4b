#pragma once

#include "transform.h"
#include "workbench.h"

namespace topple {

/// The box around the selection, with grips to scale it at its sides and corners, and one above to turn it.
/// It is turned along with a body, image or compound that is selected alone.
class TransformHandles {
public:
    /// Which side of the box a grip is on, along each of its axes: -1, 0 or 1. Zero is the grip that turns.
    using Grip = Vec2;

    /// None unless something with a size is selected.
    static std::optional<TransformHandles> of(Workbench& bench);

    std::optional<Grip> gripAt(Vec2 point) const;
    /// In the world, a little outside the box.
    Vec2 placeOf(Grip grip) const;
    /// What dragging a grip from `start` to the pointer does.
    Motion drag(const Workbench& bench, Grip grip, Vec2 start, const Pointer& at) const;
    /// The box's size after a motion.
    Vec2 sizeAfter(const Motion& motion) const;
    void draw(Painter& painter, const Palette& palette, std::optional<Grip> hot) const;

private:
    std::vector<Grip> grips() const;
    Vec2 pointAt(Grip side) const;
    Motion scale(const Workbench& bench, Grip grip, Vec2 start, const Pointer& at) const;

    double angle_ = 0;
    Vec2 center_;
    Vec2 half_;
    double pixel_ = 1; ///< Level pixels to one on screen.
};

} // namespace topple
