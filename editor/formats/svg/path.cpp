#include "path.h"

#include "figure.h"
#include "syntax.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace topple::svg {
namespace {

/// A cubic of this many radians strays from its arc by under a millionth of the radius.
constexpr double widestArc = pi / 6;

void appendCurve(Ring& points, std::span<const Vec2> curve, double tolerance, Budget& budget) {
    const auto [a, b, c, d] = std::tuple(curve[0], curve[1], curve[2], curve[3]);
    const bool straight = std::max(distanceToSegment(b, a, d), distanceToSegment(c, a, d)) <= tolerance;
    // Wang's bound: n even steps stray by at most 3/4 of the largest second difference, over n squared.
    const double bend = std::max(length(a - 2 * b + c), length(b - 2 * c + d));
    const double steps = straight ? 1 : std::ceil(std::sqrt(0.75 * bend / tolerance));
    budget.spendVertices(steps);
    for (int step = 1; step < steps; ++step) {
        const double t = step / steps;
        const double s = 1 - t;
        points.push_back(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
    }
    if (d != points.back()) points.push_back(d);
}

} // namespace

Path Path::parse(std::string_view data) {
    Path path;
    Scanner scanner(data);
    if (scanner.done() || scanner.rest() == "none") return path;
    if (!scanner.rest().starts_with('M') && !scanner.rest().starts_with('m')) scanner.expected("M, to start the path,");
    char command = 0;
    bool relative = false;
    // The last curve's last control point, from its end. S mirrors that of a cubic, and T that of a quadratic.
    Vec2 cubicHandle;
    Vec2 quadraticHandle;
    while (!scanner.done()) {
        if (!scanner.atNumber() || command == 'Z') {
            if (std::string_view("MLHVCSQTAZmlhvcsqtaz").find(scanner.rest().front()) == std::string_view::npos)
                scanner.expected("a path command");
            command = scanner.letter();
            relative = command >= 'a';
            if (relative) command = static_cast<char>(command - 'a' + 'A');
        }
        const Vec2 pen = path.pen_;
        const Vec2 base = relative ? pen : Vec2{};
        const Vec2 cubicMirror = pen - std::exchange(cubicHandle, {});
        const Vec2 quadraticMirror = pen - std::exchange(quadraticHandle, {});
        switch (command) {
        case 'M':
            path.moveTo(base + scanner.point());
            command = 'L';
            break;
        case 'L': path.lineTo(base + scanner.point()); break;
        case 'H': path.lineTo({base.x + scanner.number(), pen.y}); break;
        case 'V': path.lineTo({pen.x, base.y + scanner.number()}); break;
        case 'C':
        case 'S': {
            const Vec2 leaving = command == 'C' ? base + scanner.point() : cubicMirror;
            const Vec2 arriving = base + scanner.point();
            path.curveTo(leaving, arriving, base + scanner.point());
            cubicHandle = arriving - path.pen_;
            break;
        }
        case 'Q':
        case 'T': {
            const Vec2 control = command == 'Q' ? base + scanner.point() : quadraticMirror;
            const Vec2 to = base + scanner.point();
            path.curveTo((pen + 2 * control) / 3, (to + 2 * control) / 3, to);
            quadraticHandle = control - to;
            break;
        }
        case 'A': {
            const Vec2 radii = scanner.point();
            const double tilt = scanner.number() * pi / 180;
            const bool large = scanner.flag();
            const bool clockwise = scanner.flag();
            path.arcTo({std::abs(radii.x), std::abs(radii.y)}, tilt, large, clockwise, base + scanner.point());
            break;
        }
        default: path.close();
        }
    }
    return path;
}

void Path::moveTo(Vec2 to) {
    if (!subpaths_.empty() && subpaths_.back().points.size() == 1) subpaths_.pop_back();
    subpaths_.push_back({{pen_ = to}});
}

void Path::curveTo(Vec2 leaving, Vec2 arriving, Vec2 to) {
    Budget::requireRoomFor(static_cast<double>(++curves_));
    if (subpaths_.back().closed) moveTo(pen_);
    Ring& controls = subpaths_.back().points;
    controls.insert(controls.end(), {leaving, arriving, pen_ = to});
}

void Path::arcTo(Vec2 radii, double tilt, bool large, bool clockwise, Vec2 to) {
    // Where the ellipse is a unit circle and the chord's middle is the origin, the chord runs from -half to half.
    const Vec2 upright = rotate(to - pen_, -tilt) / 2;
    if (radii.x == 0 || radii.y == 0) return lineTo(to);
    Vec2 half{upright.x / radii.x, upright.y / radii.y};
    const double reach = length(half);
    if (reach == 0 || !std::isfinite(reach)) return lineTo(to);
    if (reach > 1) {
        radii *= reach;
        half = half / reach;
    }
    const double rise = reach < 1 ? std::sqrt(1 - reach * reach) : 0;
    const Vec2 center = perp(unit(half)) * (large == clockwise ? -rise : rise);
    const double smallAngle = 2 * angleOf({rise, length(half)});
    const double sweep = (large ? 2 * pi - smallAngle : smallAngle) * (clockwise ? 1 : -1);

    const Transform map = Transform::pose((pen_ + to) / 2, tilt) * Transform::scaling(radii.x, radii.y);
    const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / widestArc - 1e-6)));
    const Vec2 quarter = direction(sweep / pieces / 4);
    const double handle = 4.0 / 3 * quarter.y / quarter.x;
    Vec2 from = -half - center;
    for (int piece = 1; piece <= pieces; ++piece) {
        const Vec2 next = rotate(from, sweep / pieces);
        curveTo(map.point(center + from + perp(from) * handle), map.point(center + next - perp(next) * handle),
                piece == pieces ? to : map.point(center + next));
        from = next;
    }
}

void Path::close() {
    subpaths_.back().closed = true;
    pen_ = subpaths_.back().points.front();
}

std::vector<Line> Path::flattened(const Transform& map, double tolerance, Budget& budget) const {
    std::vector<Line> lines;
    for (auto [controls, closed] : subpaths_) {
        for (Vec2& point : controls) {
            point = map.point(point);
            if (!Aabb{{}, {}}.inflated(maxCoordinate).contains(point))
                throw Error("it reaches over 1,000,000,000 pixels from the origin");
        }
        const Vec2 size = bounds(controls).size();
        const double fineness = std::max(std::min(tolerance, std::max(size.x, size.y) / 400), 1e-6);
        Ring points{controls.front()};
        for (std::size_t i = 0; i + 3 < controls.size(); i += 3)
            appendCurve(points, std::span(controls).subspan(i, 4), fineness, budget);
        // Relative steps seldom add up to exactly the start.
        if (points.size() > 3 && length(points.back() - points.front()) < fineness / 10) {
            points.pop_back();
            closed = true;
        }
        closed = closed && points.size() > 2;
        if (points.size() > 1) lines.push_back({std::move(points), closed});
    }
    return lines;
}

} // namespace topple::svg
