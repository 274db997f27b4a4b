#pragma once

#include "draw_list.h"
#include "figure.h"

// How each thing in a level looks. For a Figure, the painter's map must be its body's frame.
namespace topple {

struct Ink {
    Color fill;
    Color outline;
    double width = 1.5;
};

/// The material's colour; or a fluid's or a sensor's. What does not move is quieter.
Ink inkOf(const Scene& scene, const scene::Body& body, const scene::Shape& shape, bool sleeping,
          const Palette& palette);

void drawFigure(Painter& painter, const Figure& figure, const Ink& ink);
/// The cuts between its convex pieces.
void drawCuts(Painter& painter, const Figure& figure, Color color);
/// A ring round each place where its outline crosses itself, and a triangle round each sliver.
void drawFlaws(const Painter& painter, const Figure& figure, const Palette& palette);
/// A small square for a vertex.
void drawVertex(const Painter& painter, Vec2 point, Color color, const Palette& palette);
/// A small cross for a body's origin.
void drawOrigin(const Painter& painter, Vec2 point, Color color);
/// `places` are as from `placesOf`, and `firstPose` is its first body's.
void drawJoint(Painter& painter, const scene::Joint& joint, std::span<const Vec2> places, const Transform& firstPose,
               Color color, const Palette& palette);

} // namespace topple
