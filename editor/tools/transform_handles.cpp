#include "transform_handles.h"

#include "arranging.h"
#include "edits.h"
#include "joint_ends.h"
#include "joint_handles.h"

namespace topple {
namespace {

// Screen pixels.
constexpr double margin = 8;
constexpr double stalk = 22;
constexpr double gripReach = 6;
constexpr double roomForSideGrip = 24;

Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

double angleOfSole(const Scene& scene, const Selection& selection) {
    if (selection.size() != 1) return 0;
    const Ref ref = *selection.begin();
    if (const scene::Compound* compound = scene.compounds.find(ref.key)) return compound->rotation;
    if (const scene::Image* image = scene.images.find(ref.key))
        return image->rotation + angleOf(poseOf(scene, image->body).xAxis);
    const scene::Body* body = scene.bodies.find(ref.kind == Kind::Shape ? ref.owner : ref.key);
    return body ? body->rotation : 0;
}

} // namespace

std::optional<TransformHandles> TransformHandles::of(Workbench& bench) {
    TransformHandles handles;
    handles.angle_ = angleOfSole(bench.working().scene(), bench.working().selection());
    const Aabb box = extentOf(bench.index(), bench.load().records, handles.angle_);
    if (box.empty() || box.size() == Vec2{}) return std::nullopt;
    handles.center_ = rotate(box.center(), handles.angle_);
    handles.half_ = box.size() / 2;
    handles.pixel_ = 1 / bench.camera.zoom;
    return handles;
}

std::vector<TransformHandles::Grip> TransformHandles::grips() const {
    std::vector<Grip> grips{{0, 0}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (2 * half_.x > roomForSideGrip * pixel_) grips.insert(grips.end(), {{0, -1}, {0, 1}});
    if (2 * half_.y > roomForSideGrip * pixel_ || half_.x > half_.y) grips.insert(grips.end(), {{-1, 0}, {1, 0}});
    return grips;
}

Vec2 TransformHandles::pointAt(Grip side) const {
    return center_ + rotate(times(side, half_), angle_);
}

Vec2 TransformHandles::placeOf(Grip grip) const {
    if (grip == Grip{}) return placeOf({0, -1}) + rotate({0, -stalk * pixel_}, angle_);
    return pointAt(grip) + rotate(grip * (margin * pixel_), angle_);
}

std::optional<TransformHandles::Grip> TransformHandles::gripAt(Vec2 point) const {
    const std::vector<Grip> all = grips();
    const auto distance = [&](Grip grip) { return length(placeOf(grip) - point); };
    const Grip nearest = *std::ranges::min_element(all, {}, distance);
    return distance(nearest) <= gripReach * pixel_ ? std::optional(nearest) : std::nullopt;
}

Motion TransformHandles::drag(const Workbench& bench, Grip grip, Vec2 start, const Pointer& at) const {
    if (grip != Grip{}) return scale(bench, grip, start, at);
    Pointer stepping = at;
    stepping.shift = at.shift || bench.options.snap != at.control;
    const double turn = std::remainder(angleOf(at.position - center_) - angleOf(start - center_), 2 * pi);
    return Motion::turning(center_, snappedAngle(angle_ + turn, stepping) - angle_);
}

Motion TransformHandles::scale(const Workbench& bench, Grip grip, Vec2 start, const Pointer& at) const {
    const Vec2 fixed = at.alt ? center_ : pointAt(-grip);
    Pointer edge = at;
    edge.position = pointAt(grip) + at.position - start;
    const double step = bench.snapStep(at);
    const Vec2 was = rotate(pointAt(grip) - fixed, -angle_);
    const bool onMarks = angle_ == 0 && (bench.options.snap != at.control || bench.snappedVertex(edge));
    const Vec2 now = onMarks ? bench.snapped(edge) - fixed : roundTo(rotate(edge.position - fixed, -angle_), step);

    // Nothing may be flattened, as there would be no way back.
    const auto factor = [&](double from, double to) {
        return std::abs(from) < 1e-6 ? 1 : std::abs(to) < 1e-3 ? step / std::abs(from) : to / from;
    };
    Vec2 factors{factor(was.x, now.x), factor(was.y, now.y)};
    if (at.shift) {
        const bool byWidth = grip.y == 0 || (grip.x != 0 && std::abs(factors.x) > std::abs(factors.y));
        const double size = std::abs(byWidth ? factors.x : factors.y);
        factors = {std::copysign(size, factors.x), std::copysign(size, factors.y)};
    }
    return Motion::scaling(fixed, factors, angle_);
}

Vec2 TransformHandles::sizeAfter(const Motion& motion) const {
    const auto span = [&](Vec2 half) { return 2 * length(motion.map.vector(rotate(half, angle_))); };
    return roundTo({span({half_.x, 0}), span({0, half_.y})}, 0.01);
}

void TransformHandles::draw(Painter& painter, const Palette& palette, std::optional<Grip> hot) const {
    const Color line = palette.accent.faded(0.7);
    painter.strokeRing(std::array{placeOf({-1, -1}), placeOf({1, -1}), placeOf({1, 1}), placeOf({-1, 1})}, line, 1);
    painter.line(placeOf({0, -1}), placeOf({}), line, 1);
    for (const Grip grip : grips()) {
        const Color fill = grip == hot ? palette.accent : palette.canvas;
        if (grip == Grip{}) {
            painter.at(placeOf(grip)).circle({}, 4.5, fill, palette.accent, 1.5);
        } else {
            painter.at(placeOf(grip), angle_).box({{-3.5, -3.5}, {3.5, 3.5}}, fill, palette.accent, 1.5);
        }
    }
}

} // namespace topple
