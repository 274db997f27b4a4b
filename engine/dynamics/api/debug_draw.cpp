#include "access.h"
#include "operations.h"
#include "overlap.h"

namespace topple {

using namespace detail;

void DebugDraw::point(Vec2 at, DebugRole role) {
    line(at - Vec2{3, 0}, at + Vec2{3, 0}, role);
    line(at - Vec2{0, 3}, at + Vec2{0, 3}, role);
}

void DebugDraw::fill(std::span<const Vec2>, DebugRole) {}

namespace {

class Painter {
public:
    Painter(World& world, DebugDraw& canvas, const DebugOptions& options)
        : world_(world), canvas_(canvas), options_(options) {
        const Transform toWorld = options.transform.inverse();
        const auto finite = [](Vec2 v) { return Vec2{std::clamp(v.x, -1e30, 1e30), std::clamp(v.y, -1e30, 1e30)}; };
        const Vec2 min = finite(options.view.min);
        const Vec2 max = finite(options.view.max);
        for (const Vec2 corner : {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}})
            view_.include(toWorld.point(corner));
    }

    void paint() {
        if (options_.view.empty()) return;
        std::vector<Index> pieces;
        world_.broadPhase.query(Bounds::around(view_), pieces);
        std::ranges::sort(pieces);
        IndexSet shapes, bodies, pairs;
        for (const Index piece : pieces) {
            shapes.insert(world_.pieces[piece].shape);
            bodies.insert(world_.pieces[piece].body);
            world_.forEachPairOfPiece(piece, [&](Index pair, Index) {
                if (hasArbiter(world_, pair)) pairs.insert(pair);
            });
            paintPiece(piece);
        }
        shapes.forEach([&](Index shape) { paintShape(shape); });
        bodies.forEach([&](Index body) { paintBody(body); });
        pairs.forEach([&](Index pair) { paintPair(pair); });
        for (Index joint = 0; options_.joints && joint < world_.joints.extent(); ++joint)
            if (world_.links[joint].active) paintJoint(joint);
    }

private:
    void line(Vec2 from, Vec2 to, DebugRole role) {
        Aabb box{from, from};
        box.include(to);
        if (box.overlaps(view_)) canvas_.line(options_.transform.point(from), options_.transform.point(to), role);
    }
    void point(Vec2 at, DebugRole role) {
        if (view_.contains(at)) canvas_.point(options_.transform.point(at), role);
    }
    void loop(std::span<const Vec2> ring, DebugRole role) {
        for (std::size_t i = 0; i < ring.size(); ++i) line(ring[i], ring[(i + 1) % ring.size()], role);
    }
    void fill(std::vector<Vec2> ring, DebugRole role) {
        if (ring.size() < 3 || !bounds(ring).overlaps(view_)) return;
        for (Vec2& each : ring) each = options_.transform.point(each);
        canvas_.fill(ring, role);
    }

    std::vector<Vec2> ringOf(Index piece) const {
        std::vector<Vec2> ring;
        outlineOf(world_.placed(piece), {}, ring);
        return ring;
    }

    DebugRole roleOf(Index shape) const {
        const ShapeRecord& record = world_.shapes[shape];
        if (record.substance->sensor) return DebugRole::Sensor;
        if (record.substance->fluid) return DebugRole::Fluid;
        constexpr std::array byLayer{DebugRole::Static, DebugRole::Kinematic, DebugRole::Dynamic, DebugRole::Sleeping};
        return byLayer[static_cast<std::size_t>(layerOf(world_, record.body))];
    }

    void paintPiece(Index piece) {
        const Index shape = world_.pieces[piece].shape;
        if (options_.shapes) fill(ringOf(piece), roleOf(shape));
        if (options_.cuts && world_.pieces[piece].convex.count > 2 && world_.shapes[shape].form->pieces().size() > 1)
            paintCuts(piece);
    }

    /// Of an edge that is met once in each direction, whether this is the time to draw it.
    static bool runsForward(Vec2 from, Vec2 to) { return std::pair(from.x, from.y) < std::pair(to.x, to.y); }

    /// A cut is a face with more of the same shape just beyond it.
    void paintCuts(Index piece) {
        const Placed placed = world_.placed(piece);
        const Convex& convex = placed.convex;
        std::vector<Index> near;
        for (Index face = 0; face < convex.count; ++face) {
            if (!runsForward(convex.vertices[face].point, convex.vertices[convex.after(face)].point)) continue;
            const Vec2 from = placed.vertex(face);
            const Vec2 to = placed.vertex(convex.after(face));
            const Vec2 beyond = (from + to) / 2 + placed.normal(face) * 1e-5;
            near.clear();
            world_.broadPhase.query(Bounds::around({beyond, beyond}), near);
            const auto continues = [&](Index other) {
                return world_.pieces[other].shape == world_.pieces[piece].shape && world_.placed(other).holds(beyond);
            };
            if (std::ranges::any_of(near, continues)) line(from, to, DebugRole::Cut);
        }
    }

    void paintShape(Index shape) {
        const ShapeRecord& record = world_.shapes[shape];
        const Placed first = world_.placed(record.firstPiece);
        if (options_.bounds) {
            const Aabb box = Access::view(world_, world_.shapeId(shape)).bounds();
            loop(std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}},
                 DebugRole::Bounds);
        }
        if (!options_.shapes) return;
        if (first.convex.radius == 0)
            return record.form->forEachEdge([&](const Edge& edge) {
                if (first.convex.count == 2 && !runsForward(edge.from, edge.to)) return;
                line(first.frame.point(edge.from), first.frame.point(edge.to), roleOf(shape));
            });
        loop(ringOf(record.firstPiece), roleOf(shape));
        // A spoke shows a circle turning.
        if (first.convex.count == 1)
            line(first.vertex(0), first.vertex(0) + first.frame.turn * first.convex.radius, roleOf(shape));
    }

    void paintBody(Index body) {
        const Motion& motion = world_.motions[body];
        if (options_.centers && motion.dynamic()) point(motion.stance.center, DebugRole::Center);
        if (options_.velocities && motion.velocity != Vec2{})
            line(motion.stance.center, motion.stance.center + motion.velocity / 10, DebugRole::Velocity);
    }

    void paintPair(Index index) {
        constexpr double normalLength = 10;
        const Pair& pair = world_.pairs[index];
        const Arbiter arbiter = Access::arbiter(world_, index);
        if (pair.type == InteractionType::Fluid && options_.submerged) {
            std::vector<Vec2> ring = ringOf(pair.piece[1]);
            std::vector<Vec2> spare;
            clipRing(ring, ringOf(pair.piece[0]), spare);
            fill(ring, DebugRole::Submerged);
            loop(ring, DebugRole::Submerged);
            point(arbiter.position(), DebugRole::Submerged);
        }
        if (!pair.collides() || !(options_.contacts || options_.impulses)) return;
        for (const Contact& contact : arbiter.contacts()) {
            const Vec2 impulse =
                arbiter.normal() * contact.normalImpulse + perp(arbiter.normal()) * contact.tangentImpulse;
            if (options_.impulses)
                line(contact.position, contact.position + impulse * world_.motions[pair.body[1]].invMass,
                     DebugRole::Impulse);
            if (!options_.contacts || (contact.penetration < -1 && contact.normalImpulse == 0)) continue;
            point(contact.position, DebugRole::Contact);
            line(contact.position, contact.position + arbiter.normal() * normalLength, DebugRole::Normal);
        }
    }

    /// Joins the anchors two by two, or the bodies' centres where there are none.
    void paintJoint(Index joint) {
        const JointModel& model = world_.links[joint].model;
        const bool anchored = model.kind != JointKind::Angle && model.kind != JointKind::User;
        std::vector<Vec2> ends;
        world_.forEachBodyOfJoint(joint, [&](Index body) {
            const Stance& stance = world_.motions[body].stance;
            if (anchored || body != State::worldBody)
                ends.push_back(anchored ? stance.frame.point(model.anchors[ends.size()]) : stance.center);
        });
        for (std::size_t i = 0; i < ends.size(); ++i) {
            point(ends[i], DebugRole::Joint);
            if (i > 0 && (i % 2 == 1 || !anchored)) line(ends[i - 1], ends[i], DebugRole::Joint);
        }
    }

    World& world_;
    DebugDraw& canvas_;
    const DebugOptions& options_;
    Aabb view_;
};

} // namespace

void Space::draw(DebugDraw& canvas, const DebugOptions& options) const {
    Painter(*world_, canvas, options).paint();
}

} // namespace topple
