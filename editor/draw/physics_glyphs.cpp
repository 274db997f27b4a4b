#include "physics_glyphs.h"

#include "glyphs.h"

namespace topple {
namespace {

constexpr Color clear{0, 0, 0, 0};
/// Screen pixels.
constexpr double longestArrow = 160;

/// `length` is in screen pixels.
void drawArrow(const Painter& painter, Vec2 from, Vec2 along, double length, Color color) {
    if (length < 2) return;
    Painter pen = painter.at(from, angleOf(along));
    const double head = std::min(length / 2, 7.0);
    const std::array tip{Vec2{length - head, -head * 0.4}, Vec2{length, 0}, Vec2{length - head, head * 0.4}};
    pen.line({}, {length - head, 0}, color, 1.75);
    pen.fillConvex(tip, color);
    pen.strokeRing(tip, color, 1);
}

// Forces and impulses span orders of magnitude in one stack, so their arrows grow as the square root.
void drawVector(Painter& painter, const Sketch::Vector& vector, const Palette& palette) {
    const Color color = colorOf(vector.overlay, palette);
    const double size = length(vector.value);
    const auto arrow = [&](double pixels) { drawArrow(painter, vector.from, vector.value, pixels, color); };
    switch (vector.overlay) {
    case Overlay::Normals: return arrow(16);
    case Overlay::Impulses: return arrow(std::min(10 * std::sqrt(size), longestArrow));
    case Overlay::Forces: return arrow(std::min(1.5 * std::sqrt(size), longestArrow));
    case Overlay::Velocities: return arrow(size / 5 * painter.scale());
    default: return painter.line(vector.from, vector.from + vector.value, color.faded(0.7), 1);
    }
}

void drawDot(const Painter& painter, const Sketch::Dot& dot, const Palette& palette) {
    const Color color = colorOf(dot.overlay, palette);
    Painter pen = painter.at(dot.at);
    if (dot.overlay != Overlay::Centers) return pen.circle({}, 3.25, color, palette.canvas, 1);
    pen.circle({}, 4.5, palette.canvas, color, 1.25);
    for (const double side : {-4.5, 4.5})
        pen.fillConvex(std::array{Vec2{}, Vec2{side, 0}, Vec2{side, side} * 0.707, Vec2{0, side}}, color);
}

void tint(Painter& painter, const SceneIndex& index, const Frame& frame, Key body, const Ink& ink) {
    const SceneIndex::BodyEntry* entry = index.find(body);
    const Frame::Body* state = frame.find(body);
    if (!entry || !state) return;
    const Transform view = painter.map();
    painter.setMap(view * state->pose());
    for (const Figure& figure : entry->figures) drawFigure(painter, figure, ink);
    painter.setMap(view);
}

void drawSleeper(Painter& painter, const SceneIndex& index, const Frame& frame, Key body, const Palette& palette) {
    const Color color = colorOf(Overlay::Sleep, palette);
    tint(painter, index, frame, body, {color.faded(0.25), color, 1.25});
    const SceneIndex::BodyEntry* entry = index.find(body);
    const Frame::Body* state = frame.find(body);
    if (!entry || !state || entry->figures.empty() || entry->reach * painter.scale() < 8) return;
    const std::array letter{Vec2{5, -12}, Vec2{11, -12}, Vec2{5, -5}, Vec2{11, -5}};
    painter.at(entry->figures[0].bounds(state->pose()).center()).strokePath(letter, color, 1.5);
}

/// A dial, filled to the share of the breaking force; or else to the share of `greatest`, in a plain colour.
void drawLoad(Painter& painter, const Sketch::Load& load, double greatest, const Palette& palette) {
    constexpr double radius = 11;
    constexpr int pointsInTurn = 32;
    const Color color = load.share ? loadColor(*load.share, palette) : palette.dimText;
    const double filled = std::min(load.share.value_or(greatest > 0 ? load.force / greatest : 0), 1.0);
    for (std::size_t i = 1; i < load.places.size(); i += 2)
        painter.line(load.places[i - 1], load.places[i], color, 2 + 2 * filled);
    Painter pen = painter.at((load.places[0] + load.places[load.places.size() > 1 ? 1 : 0]) / 2, -pi / 2);
    pen.circle({}, radius, clear, color.faded(0.35), 3.5);
    Ring arc;
    for (int i = 0; i <= pointsInTurn; ++i) arc.push_back(direction(2 * pi * filled * i / pointsInTurn) * radius);
    pen.strokePath(arc, color, 3.5);
}

void drawPiece(Painter& painter, const ConvexPiece& piece, Color color) {
    const std::span<const Vec2> ring =
        piece.radius > 0 ? painter.roundOutline(piece.core.front(), piece.core.back(), piece.radius) : piece.core;
    painter.fillConvex(ring, color.faded(0.18));
    ring.size() > 2 ? painter.strokeRing(ring, color, 2) : painter.strokePath(ring, color, 3);
}

/// The axis runs just clear of the smaller piece, which keeps it in view beside a long floor.
void drawAxis(Painter& painter, const Separation& separation, const SeparatingAxis& axis, bool picked,
              const Palette& palette) {
    const double pixel = 1 / painter.scale();
    const auto size = [](const ConvexPiece& piece) { return length(piece.bounds().size()); };
    const bool firstIsSmaller = size(separation.pieces[0]) <= size(separation.pieces[1]);
    const Vec2 side = perp(axis.direction);
    const Vec2 out = side.y - side.x * 0.01 < 0 ? side : -side;
    const double offset = project(separation.pieces[firstIsSmaller ? 0 : 1], out).max + 44 * pixel;
    const auto on = [&](double along, double pixels = 0) {
        return axis.direction * along + out * (offset + pixels * pixel);
    };
    const double strength = picked ? 1 : 0.4;
    painter.line(on(std::min(axis.first.min, axis.second.min) - 24 * pixel),
                 on(std::max(axis.first.max, axis.second.max) + 24 * pixel), palette.dimText.faded(strength), 1);
    for (const std::size_t i : {0U, 1U}) {
        const ConvexPiece& piece = separation.pieces[i];
        const AxisSpan covered = i == 0 ? axis.first : axis.second;
        const Color color = seriesColor(i, palette).faded(strength);
        const double lane = i == 0 ? 5 : -5;
        painter.line(on(covered.min, lane), on(covered.max, lane), color, picked ? 4 : 2.5);
        if (!picked) continue;
        for (const Vec2 end : {-axis.direction, axis.direction}) {
            const Vec2 extreme = piece.support(end) + end * piece.radius;
            painter.dashedLine(extreme, on(dot(extreme, axis.direction), lane), color.faded(0.7), 1);
        }
    }
    const Color verdict = (axis.gap() > 0 ? palette.playing : palette.danger).faded(picked ? 1 : 0.55);
    painter.line(on(axis.first.max), on(axis.second.min), verdict, picked ? 4 : 2.5);
    for (const double end : {axis.first.max, axis.second.min}) painter.line(on(end, -9), on(end, 9), verdict, 1.5);
}

} // namespace

Color colorOf(Overlay overlay, const Palette& palette) {
    switch (overlay) {
    case Overlay::Contacts: return palette.danger;
    case Overlay::Normals: return palette.sensor;
    case Overlay::Impulses: return mix(palette.joint, palette.danger, 0.35);
    case Overlay::Velocities: return palette.playing;
    case Overlay::Forces: return seriesColor(3, palette);
    case Overlay::Centers: return palette.text;
    case Overlay::Boxes: return palette.faintText;
    case Overlay::Islands: return seriesColor(5, palette);
    case Overlay::Sleep: return mix(palette.accent, palette.dimText, 0.5);
    case Overlay::JointLoad: return palette.joint;
    case Overlay::Submerged: return mix(palette.fluid, palette.playing, 0.4);
    case Overlay::Trails: break;
    }
    return palette.accent;
}

Color loadColor(double share, const Palette& palette) {
    return share < 0.5 ? mix(palette.playing, palette.joint, 2 * share)
                       : mix(palette.joint, palette.danger, std::min(2 * share - 1, 1.0));
}

Color seriesColor(std::size_t number, const Palette& palette) {
    const Color violet = mix(palette.accent, Color{palette.danger.red, palette.danger.green, palette.accent.blue}, 0.7);
    const Color cyan = mix(palette.accent, palette.playing, 0.55);
    const std::array colors{palette.accent, palette.joint, palette.playing, violet,
                            palette.danger, cyan,          palette.text,    palette.sensor};
    return colors[number % colors.size()];
}

void drawSketch(Painter& painter, const Sketch& sketch, const SceneIndex& index, const Frame& frame,
                const Palette& palette) {
    for (const auto& [body, island] : sketch.islands) {
        const Color color = seriesColor(island, palette);
        tint(painter, index, frame, body, {color.faded(0.45), color});
    }
    for (const Key body : sketch.sleepers) drawSleeper(painter, index, frame, body, palette);
    const Color wet = colorOf(Overlay::Submerged, palette);
    for (const Ring& ring : sketch.submerged) {
        painter.fillConvex(ring, wet.faded(0.5));
        painter.strokeRing(ring, wet, 1.25);
    }
    double greatest = 0;
    for (const Sketch::Load& load : sketch.loads) greatest = std::max(greatest, load.force);
    for (const Sketch::Load& load : sketch.loads) drawLoad(painter, load, greatest, palette);
    for (const Sketch::Vector& vector : sketch.vectors) drawVector(painter, vector, palette);
    for (const Sketch::Dot& dot : sketch.dots) drawDot(painter, dot, palette);
}

void drawTrail(Painter& painter, const Readings::Track& track, std::uint64_t now, std::uint64_t steps, Color color) {
    const auto place = [](const Reading& reading) { return Vec2{reading.values[gauge::X], reading.values[gauge::Y]}; };
    auto from = std::ranges::lower_bound(track, now - std::min(now, steps), {}, &Reading::step);
    for (; from != track.end() && from->step < now; ++from) {
        const auto to = std::next(from);
        if (to == track.end() || to->step != from->step + 1 || to->afresh) continue;
        const double youth = 1 - static_cast<double>(now - to->step) / static_cast<double>(steps);
        painter.line(place(*from), place(*to), color.faded(youth), 1 + 1.5 * youth);
    }
}

void drawStudy(Painter& painter, const PairStudy& study, std::optional<std::size_t> only, const Palette& palette) {
    const Separation& separation = study.separation;
    for (const std::size_t i : {0U, 1U}) drawPiece(painter, separation.pieces[i], seriesColor(i, palette));
    const bool alone = only && *only < separation.axes.size();
    const std::size_t picked = alone ? *only : separation.deciding;
    for (std::size_t i = 0; !alone && i < separation.axes.size(); ++i)
        if (i != picked) drawAxis(painter, separation, separation.axes[i], false, palette);
    drawAxis(painter, separation, separation.axes[picked], true, palette);
    for (const PairContact& each : study.contacts) {
        drawVector(painter, {Overlay::Normals, each.contact.position, each.normal}, palette);
        drawDot(painter, {Overlay::Contacts, each.contact.position}, palette);
    }
}

} // namespace topple
