#include "operations.h"
#include "sweep.h"
#include "tolerances.h"

// Where two pieces meet, each has faces and corners that the other hides, and a contact with one of those is a
// ghost bump. One rule finds them all, whether the pieces are cuts of one outline, segments of a polyline or
// separate tiles: a normal n at a point q is hidden if another piece that holds q reaches further along n.
// Nothing is worked out in advance, so tiles can come and go and have filters of their own.
namespace topple::detail {
namespace {

/// A face that is this many pixels deeper than the hidden one is some other side of the piece.
constexpr double detour = 2;
/// The cosine above which two faces are the same surface.
constexpr double sameSurface = 0.9999;
/// The cosine above which two faces at an inside corner are one curve.
constexpr double sameCurve = 0.95;
/// The most pieces that a way out may pass through.
constexpr int longestWayOut = 64;

/// One piece of a pair, with those that it adjoins.
class Solid {
public:
    Solid(const World& world, const Pair& pair, Side side, const Placed& own, const Placed& other,
          std::vector<Index>& found)
        : world_(world),
          piece_(pair.piece[side == Side::A ? 0 : 1]),
          otherPiece_(pair.piece[side == Side::A ? 1 : 0]),
          motion_(world.motions[world.pieces[piece_].body]),
          side_(side),
          own_(own),
          other_(other),
          found_(found) {}

    bool hides(const Manifold& manifold) {
        if (motion_.dynamic() && !motion_.manyPieces) return false;
        const Vec2 outward = side_ == Side::A ? manifold.normal : -manifold.normal;
        if (manifold.face.side == side_) return hidesFace(manifold.face.index, outward);
        // A body that lies flat is never exactly flat, and must not rock from one of its pieces to the next.
        const bool lenient = motion_.dynamic() && manifold.face.side != Side::Neither;
        return covered(manifold.points[0].position - outward * (manifold.points[0].separation / 2), outward, lenient);
    }

    /// If the other piece's middle is buried in this one, a push along the shortest of some ways to the open.
    Manifold wayOut() {
        const Vec2 middle = other_.frame.point(other_.convex.middle());
        if ((motion_.dynamic() && !motion_.manyPieces) || own_.distanceTo(middle) > seamWidth) return {};
        Vec2 best;
        double shortest = infinity;
        const auto consider = [&](Vec2 direction) {
            const double depth = depthAlong(middle, direction) + other_.extent(-direction, middle);
            best = depth < shortest ? direction : best;
            shortest = std::min(shortest, depth);
        };
        for (const Vec2 axis : {Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) consider(axis);
        for (Index face = 0; face < std::min<Index>(own_.convex.count, 8) && own_.convex.count > 1; ++face)
            consider(own_.normal(face));
        return {side_ == Side::A ? best : -best, {}, 1, {ManifoldPoint{middle, -shortest}}};
    }

    /// A ball on its way round the inside of a curve will meet this piece's face, though a straight path shows it
    /// only the corner where that face begins. The face's line runs on behind the last piece, so it can stand in.
    Manifold curveAhead(const Gap& gap) {
        if (motion_.dynamic() || other_.convex.count > 1 || own_.convex.count < 2) return {};
        const Vec2 center = other_.vertex(0);
        const Vec2 corner = center - gap.normal * (own_.convex.radius + other_.convex.radius + gap.distance);
        findNeighbours(corner + gap.normal * own_.convex.radius);
        for (Index face = 0; face < own_.convex.count; ++face) {
            const Vec2 normal = own_.normal(face);
            if (dot(normal, gap.normal) <= 0 || std::abs(dot(normal, corner - own_.vertex(face))) > seamWidth) continue;
            const auto leadsIn = [&](Index piece) { return bendsUp(placed(piece), corner, normal, center - corner); };
            if (std::ranges::none_of(found_, leadsIn)) continue;
            const double separation = gapAlong(own_, other_, {Side::A, face}).distance;
            const Vec2 position = center - normal * (other_.convex.radius + separation / 2);
            return {normal, {Side::A, face}, 1, {ManifoldPoint{position, separation}}};
        }
        return {};
    }

private:
    /// Whether the piece has a face through `corner` that rises gently, `towards` one side, from a face's line.
    static bool bendsUp(const Placed& piece, Vec2 corner, Vec2 normal, Vec2 towards) {
        for (Index face = 0; face < piece.convex.count; ++face) {
            const Vec2 own = piece.normal(face);
            const double bend = cross(normal, own) * (cross(normal, towards) > 0 ? -1 : 1);
            if (bend > 1e-4 && dot(own, normal) > sameCurve &&
                std::abs(dot(own, corner - piece.vertex(face))) <= seamWidth)
                return true;
        }
        return false;
    }

    /// Only when it is covered along all that lies under the other piece, or an inside corner would hide both walls.
    bool hidesFace(Index face, Vec2 outward) {
        const Vec2 start = own_.vertex(face) + outward * own_.convex.radius;
        const Vec2 tangent = perp(outward);
        const double width = dot(tangent, own_.vertex(own_.convex.after(face)) - start);
        const double from = std::clamp(-other_.extent(-tangent, start), 0.0, width);
        const double to = std::clamp(other_.extent(tangent, start), 0.0, width);
        return std::ranges::all_of(std::array{(from + to) / 2, from, to},
                                   [&](double along) { return covered(start + tangent * along, outward, true); });
    }

    /// With `lenient`, a neighbour that only continues the surface does not count.
    bool covered(Vec2 point, Vec2 outward, bool lenient) {
        findNeighbours(point);
        return std::ranges::any_of(found_, [&](Index piece) {
            const Placed neighbour = placed(piece);
            const Nearest nearest = nearestOnCore(neighbour.convex, neighbour.frame.localPoint(point));
            const double distance = nearest.distance - neighbour.convex.radius;
            if (distance > seamWidth) return false;
            const Vec2 held = point - neighbour.frame.vector(nearest.normal) * std::max(distance, 0.0);
            if (neighbour.extent(outward, held) <= 1e-6) return false;
            for (Index face = 0; lenient && face < neighbour.convex.count; ++face)
                if (dot(neighbour.normal(face), outward) > sameSurface &&
                    std::abs(dot(neighbour.normal(face), point - neighbour.vertex(face)) - neighbour.convex.radius) <=
                        seamWidth)
                    return false;
            return true;
        });
    }

    double depthAlong(Vec2 from, Vec2 direction) {
        double depth = crossLine(own_, from, direction).value_or(Crossing{}).leave;
        for (int hop = 0; hop < longestWayOut; ++hop) {
            findNeighbours(from + direction * depth);
            const double before = depth;
            for (const Index piece : found_)
                if (const auto crossing = crossLine(placed(piece), from, direction);
                    crossing && crossing->enter <= before + seamWidth)
                    depth = std::max(depth, crossing->leave);
            if (depth <= before) break;
        }
        return depth;
    }

    /// Pieces that move along with this one are where it is at the moment of contact, which may be later in the step.
    Placed placed(Index piece) const {
        const Piece& record = world_.pieces[piece];
        const Motion& motion = world_.motions[record.body];
        if (&motion == &motion_) return {record.convex, own_.frame};
        if (motion.type != BodyType::Kinematic || motion_.type != BodyType::Kinematic) return world_.placed(piece);
        const Frame relative = motion.stance.frame.within(motion_.stance.frame);
        return {record.convex, {own_.frame.point(relative.origin), own_.frame.vector(relative.turn)}};
    }

    void findNeighbours(Vec2 point) {
        const Vec2 now = motion_.stance.frame.point(own_.frame.localPoint(point));
        const Bounds spot = Bounds::around({now, now});
        const Index body = world_.pieces[piece_].body;
        found_.clear();
        if (motion_.dynamic()) {
            world_.broadPhase.query(layerOf(world_, body), spot, found_);
        } else {
            world_.broadPhase.query(Layer::Static, spot, found_);
            world_.broadPhase.query(Layer::Kinematic, spot, found_);
        }
        std::erase_if(found_, [&](Index piece) {
            return piece == piece_ || (motion_.dynamic() && world_.pieces[piece].body != body) || !stopsOther(piece) ||
                   overruns(piece);
        });
    }

    /// A wall that has driven into the other piece no longer keeps it from the floor that the wall sweeps over.
    bool overruns(Index piece) const {
        const Motion& motion = world_.motions[world_.pieces[piece].body];
        const bool inStep = motion.velocity == motion_.velocity && motion.angularVel == motion_.angularVel;
        return !inStep && findGap(placed(piece), other_).distance < -detour;
    }

    bool stopsOther(Index piece) const {
        const Index shape = world_.pieces[piece].shape;
        if (shape == world_.pieces[piece_].shape) return true;
        // A one-way platform may hide the end of the next one, but not a wall.
        return interactionOf(world_, shape, world_.pieces[otherPiece_].shape).type == InteractionType::Collision &&
               (!hasPreListener(world_, piece, otherPiece_) || hasPreListener(world_, piece_, otherPiece_));
    }

    const World& world_;
    Index piece_, otherPiece_;
    const Motion& motion_;
    Side side_;
    const Placed& own_;
    const Placed& other_;
    std::vector<Index>& found_;
};

/// A contact is a straight wall for the whole step, so one at a corner would stop a round piece that is going to
/// clear that corner. Such a piece gets the wall of its closest approach.
Manifold allowGrazing(const World& world, const Pair& pair, const Placed& a, const Placed& b, Manifold manifold) {
    const Motion& motionA = world.motions[pair.body[0]];
    if (manifold.face.side != Side::Neither || motionA.dynamic() || motionA.angularVel != 0) return manifold;
    auto& [position, separation, features] = manifold.points[0];
    const double radii = a.convex.radius + b.convex.radius;
    const Vec2 travel = (world.motions[pair.body[1]].velocity - motionA.velocity) * world.stepSeconds;
    if (dot(manifold.normal, travel) >= -std::max(separation, 0.0)) return manifold;
    const Vec2 apart = manifold.normal * (radii + separation);
    const Vec2 closest = apart + travel * std::min(-dot(apart, travel) / dot(travel, travel), 1.0);
    if (length(closest) <= std::max(radii - seamWidth, 0.0)) return manifold;

    const Vec2 core = position + manifold.normal * (b.convex.radius + separation / 2);
    manifold.normal = unit(closest);
    separation = dot(manifold.normal, apart) - radii;
    position = core - manifold.normal * (b.convex.radius + separation / 2);
    return manifold;
}

} // namespace

Manifold seamlessManifold(const World& world, const Pair& pair, const Placed& a, const Placed& b, const Gap& gap,
                          std::vector<Index>& found) {
    const Manifold plain = manifoldAcross(a, b, gap);
    Solid solidA(world, pair, Side::A, a, b, found);
    Solid solidB(world, pair, Side::B, b, a, found);
    const auto open = [&](const Manifold& manifold) { return !solidA.hides(manifold) && !solidB.hides(manifold); };
    if (plain.count == 0) return plain;
    if (open(plain)) return allowGrazing(world, pair, a, b, plain);

    // Pieces that are only foreseen to sink in are not pushed out: what is in their way will stop them first.
    const bool foreseen = a.frame.origin != world.motions[pair.body[0]].stance.frame.origin ||
                          b.frame.origin != world.motions[pair.body[1]].stance.frame.origin;
    Manifold best;
    double shallowest = -infinity;
    for (const Side side : {Side::A, Side::B}) {
        const Placed& own = side == Side::A ? a : b;
        const Placed& other = side == Side::A ? b : a;
        const Vec2 middle = other.frame.point(other.convex.middle());
        const Index faces = own.convex.count;
        for (Index index = 0; index < faces && faces > 1; ++index) {
            const Gap along = gapAlong(a, b, {side, index});
            if (along.distance <= shallowest || along.distance > contactMargin || dot(along.normal, gap.normal) < -0.9)
                continue;
            // A piece that has sunk in at a seam goes back by the face that its middle is still in front of.
            const bool sunk =
                !foreseen && gap.distance < -detour && dot(own.normal(index), middle - own.vertex(index)) > 0;
            if (!sunk && along.distance <= std::min(gap.distance, 0.0) - detour) continue;
            if (const Manifold manifold = clipToFace(a, b, along.face); manifold.count > 0 && open(manifold)) {
                best = manifold;
                shallowest = along.distance + seamWidth;
            }
        }
    }
    if (best.count == 0 && foreseen) return gap.face.side == Side::Neither ? solidA.curveAhead(gap) : best;
    if (best.count == 0 && gap.distance < 0) best = solidA.wayOut();
    if (best.count == 0 && gap.distance < 0) best = solidB.wayOut();
    return best;
}

} // namespace topple::detail
