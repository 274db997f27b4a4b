#include "glyphs.h"

#include <algorithm>
#include <ranges>

namespace topple {
namespace {

/// Joints' marks keep their size on screen until the view is so far out that they would bury the level.
Painter markAt(const Painter& painter, Vec2 place) {
    const double size = std::clamp(painter.scale() * 3, 0.35, 1.0);
    Painter mark = painter.at(place);
    mark.setMap(mark.map() * Transform::scaling(size, size));
    return mark;
}

void drawPin(const Painter& painter, Vec2 place, double radius, Color color, const Palette& palette) {
    Painter glyph = markAt(painter, place);
    glyph.circle({}, radius, palette.canvas, color, 1.75 * glyph.scale());
    if (radius > 5) glyph.circle({}, 1.5, color, color, 1);
}

void drawWeld(const Painter& painter, Vec2 place, Color color, const Palette& palette) {
    Painter glyph = markAt(painter, place);
    glyph.box({{-6, -6}, {6, 6}}, palette.canvas, color, 1.75 * glyph.scale());
    glyph.line({-3, -3}, {3, 3}, color, 1.5);
    glyph.line({3, -3}, {-3, 3}, color, 1.5);
}

void drawSpring(Painter& painter, Vec2 from, Vec2 to, Color color) {
    constexpr int bends = 12;
    const Vec2 side = perp(unit(to - from)) * (5 / painter.scale());
    const auto along = [&](double share) { return from + (to - from) * share; };
    Ring path{from, along(0.2)};
    for (int i = 0; i < bends; ++i) path.push_back(along(0.2 + 0.6 * (i + 0.5) / bends) + (i % 2 ? side : -side));
    path.insert(path.end(), {along(0.8), to});
    painter.strokePath(path, color, 1.5);
}

Ring arcOf(double radius, double from, double to) {
    constexpr int steps = 16;
    Ring arc;
    for (int i = 0; i <= steps; ++i) arc.push_back(direction(from + (to - from) * i / steps) * radius);
    return arc;
}

/// An arrow that goes round the way that it drives, wide enough to leave room for a pivot.
void drawMotor(const Painter& painter, Vec2 place, double rate, Color color) {
    Painter glyph = markAt(painter, place);
    if (rate < 0) glyph.setMap(glyph.map() * Transform::scaling(-1, 1));
    glyph.strokePath(arcOf(11, 0, 1.5 * pi), color, 1.75);
    glyph.strokePath(Ring{{-3, -15}, {2, -11}, {-3, -7}}, color, 1.75);
}

void drawAngle(const Painter& painter, Vec2 place, Color color) {
    Painter glyph = markAt(painter, place);
    glyph.strokePath(Ring{direction(-pi / 3) * 19, {}, {19, 0}}, color, 1.75);
    glyph.strokePath(arcOf(14, -pi / 3, 0), color, 1.5);
}

/// A rail with a stop at each limit, and a carriage on it. An end with no limit trails off.
void drawRail(Painter& painter, const scene::Joint& joint, std::span<const Vec2> places, Vec2 axis, Color color,
              const Palette& palette) {
    const double pixel = 1 / painter.scale();
    const double along = dot(places[1] - places[0], axis);
    const Vec2 from = places[0] + axis * joint.min.value_or(std::min(along, joint.max.value_or(0)) - 32 * pixel);
    const Vec2 to = places[0] + axis * joint.max.value_or(std::max(along, joint.min.value_or(0)) + 32 * pixel);
    const Vec2 stop = perp(axis) * (6 * pixel);
    painter.line(from, to, color, 1.5);
    if (joint.min) painter.line(from - stop, from + stop, color, 2);
    if (joint.max) painter.line(to - stop, to + stop, color, 2);
    const Vec2 onRail = places[0] + axis * along;
    if (length(places[1] - onRail) > 2 * pixel) painter.dashedLine(onRail, places[1], palette.danger, 1.5);
    Painter carriage = markAt(painter, places[1]);
    carriage.setMap(carriage.map() * Transform{axis, perp(axis), {}});
    carriage.box({{-7, -4}, {7, 4}}, palette.canvas, color, 1.75 * carriage.scale());
}

/// Each stretch of rope has a wheel: at its end on the world if it has one, or else at the inner end.
void drawWheels(Painter& painter, const scene::Joint& joint, std::span<const Vec2> places, Color color,
                const Palette& palette) {
    if (places.size() < 2) return;
    const Vec2 first = places[joint.body1 == scene::builtin::world ? 0 : 1];
    if (places.size() > 2) {
        const Vec2 second = places[joint.body4 == scene::builtin::world ? 3 : 2];
        painter.dashedLine(first, second, color, 1.5);
        drawPin(painter, second, 9, color, palette);
    }
    drawPin(painter, first, 9, color, palette);
}

/// An equals sign in a diamond, amid the bodies that it ties.
void drawEquation(Painter& painter, std::span<const Vec2> places, Color color, const Palette& palette) {
    Vec2 middle;
    for (const Vec2 place : places) middle += place / static_cast<double>(places.size());
    for (const Vec2 place : places) {
        if (place == middle) continue;
        painter.dashedLine(middle, place, color, 1.5);
        drawPin(painter, place, 4, color, palette);
    }
    Painter glyph = painter.at(middle);
    const Ring diamond{{0, -10}, {10, 0}, {0, 10}, {-10, 0}};
    glyph.fillConvex(diamond, palette.canvas);
    glyph.strokeRing(diamond, color, 1.5);
    for (const double y : {-2.0, 2.0}) glyph.line({-4, y}, {4, y}, color, 1.5);
}

} // namespace

Ink inkOf(const Scene& scene, const scene::Body& body, const scene::Shape& shape, bool sleeping,
          const Palette& palette) {
    if (shape.fluid != scene::Key::None) return {palette.fluid.faded(0.3), palette.fluid};
    if (shape.sensor) return {palette.sensor.faded(0.1), palette.sensor.faded(0.8), 1};
    const scene::Material* listed = scene.materials.find(shape.material);
    const Color color = listed && listed->color ? *listed->color : palette.material(scene.idOf(shape.material));
    const auto tint = [&](double share) { return mix(palette.canvas, color, share); };
    if (body.type == BodyType::Static) return {tint(0.17).faded(0.92), tint(0.62)};
    return {tint(sleeping ? 0.32 : 0.45).faded(0.92), tint(sleeping ? 0.75 : 1)};
}

void drawFigure(Painter& painter, const Figure& figure, const Ink& ink) {
    if (figure.radius > 0) {
        const Vec2 from = figure.boundary[0][0];
        const Vec2 to = figure.boundary[0][1];
        const auto ring = painter.roundOutline(from, to, figure.radius);
        painter.fillConvex(ring, ink.fill);
        painter.strokeRing(ring, ink.outline, ink.width);
        // A spoke shows a circle turning.
        if (from == to && ink.fill.alpha > 0 && figure.radius * painter.scale() > 5)
            painter.line(from, from + Vec2{figure.radius, 0}, ink.outline.faded(0.6), 1);
        return;
    }
    for (const Ring& piece : figure.pieces) painter.fillConvex(piece, ink.fill);
    const double width = figure.pieces.empty() && ink.width > 0 ? ink.width + 1 : ink.width;
    for (const Ring& ring : figure.boundary) {
        if (figure.closed) {
            painter.strokeRing(ring, ink.outline, width);
        } else {
            painter.strokePath(ring, ink.outline, width);
        }
    }
}

void drawCuts(Painter& painter, const Figure& figure, Color color) {
    if (figure.pieces.size() < 2) return;
    // Each cut belongs to two pieces, which run along it in opposite ways.
    for (const Ring& piece : figure.pieces) {
        Vec2 from = piece.back();
        for (const Vec2 to : piece) {
            if (std::pair(from.x, from.y) < std::pair(to.x, to.y)) painter.line(from, to, color, 1);
            from = to;
        }
    }
}

void drawFlaws(const Painter& painter, const Figure& figure, const Palette& palette) {
    // A scribble has too many to tell apart.
    constexpr std::ptrdiff_t most = 200;
    for (const Vec2 point : figure.crossings | std::views::take(most))
        markAt(painter, point).circle({}, 6, palette.danger.faded(0.3), palette.danger, 1.5);
    for (const Vec2 point : figure.slivers | std::views::take(most))
        markAt(painter, point).strokeRing(regular(9, 9, 3, -pi / 2), palette.danger, 1.5);
}

void drawVertex(const Painter& painter, Vec2 point, Color color, const Palette& palette) {
    painter.at(point).box({{-2.5, -2.5}, {2.5, 2.5}}, color, palette.canvas, 1);
}

void drawOrigin(const Painter& painter, Vec2 point, Color color) {
    Painter glyph = painter.at(point);
    glyph.line({-4, 0}, {4, 0}, color, 1.25);
    glyph.line({0, -4}, {0, 4}, color, 1.25);
}

void drawJoint(Painter& painter, const scene::Joint& joint, std::span<const Vec2> places, const Transform& firstPose,
               Color color, const Palette& palette) {
    using enum scene::JointType;
    if (places.empty()) return;
    if (joint.type == Line)
        return drawRail(painter, joint, places, unit(firstPose.vector(joint.direction)), color, palette);
    if (joint.type == Motor || joint.type == Angle) {
        if (places.front() != places.back()) painter.dashedLine(places.front(), places.back(), color.faded(0.5), 1);
        return joint.type == Motor ? drawMotor(painter, places.back(), joint.rate, color)
                                   : drawAngle(painter, places.back(), color);
    }
    if (joint.type == Symbolic) return drawEquation(painter, places, color, palette);
    const bool onePoint = joint.type == Pivot || joint.type == Weld;
    const bool apart = places.size() > 1 && length(places[1] - places[0]) * painter.scale() > 2;
    for (std::size_t i = 1; i < places.size(); i += 2) {
        const Vec2 from = places[i - 1];
        const Vec2 to = places[i];
        if (onePoint) {
            if (apart) painter.dashedLine(from, to, palette.danger, 1.5);
        } else if (joint.type == Distance && !joint.stiff) {
            drawSpring(painter, from, to, color);
        } else if (joint.type == Pulley || (joint.type == Distance && joint.min == joint.max)) {
            painter.line(from, to, color, 2);
        } else {
            painter.dashedLine(from, to, color, 1.5);
        }
    }
    for (const Vec2 place : onePoint && !apart ? places.first(1) : places) {
        if (joint.type == Weld) {
            drawWeld(painter, place, color, palette);
        } else {
            drawPin(painter, place, joint.type == Pivot ? 6 : 4, color, palette);
        }
    }
    if (joint.type == Pulley) drawWheels(painter, joint, places, color, palette);
}

} // namespace topple
