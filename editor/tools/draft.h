#pragma once

#include "workbench.h"

namespace topple {

/// A body that a drawing tool would make if the gesture ended now.
class Draft {
public:
    /// Nothing yet.
    Draft() = default;
    /// `stem` is a literal, for the body's id.
    Draft(std::string_view stem, Vec2 position, scene::Shape shape);
    static Draft polygon(const Ring& outline, double simplify);
    /// A polygon with holes, rounded to hundredths of a pixel.
    static Draft area(std::string_view stem, Region region, double simplify);
    /// Its body is static, since a polyline has no mass.
    static Draft polyline(const Ring& points, bool closed);

    /// Whether it has no area, and is no polyline.
    bool empty() const { return figure_.pieces.empty() && figure_.radius == 0 && shape_.points->empty(); }
    std::optional<Vec2> extent() const { return empty() ? std::nullopt : std::optional(figure_.bounds({}).size()); }
    /// Shows it with its convex pieces, and its flaws.
    void draw(Painter& painter, const Palette& palette) const;
    /// Adds it to the level as one step, as the workbench's `destination` says, and selects its body.
    /// An empty draft adds nothing.
    void place(Workbench& bench, Phrase label) const;
    /// Throws what `place` would for any draft, so that a refusal comes before the work of drawing.
    static void requireDestination(Workbench& bench);

private:
    std::string_view stem_;
    Vec2 position_;
    scene::Shape shape_;
    Figure figure_;
};

/// The choice of `destination`, which every drawing tool offers.
ToolField destinationField(Workbench::Options& options);

} // namespace topple
