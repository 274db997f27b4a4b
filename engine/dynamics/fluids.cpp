#include "operations.h"
#include "overlap.h"
#include "sweep.h"

// Buoyancy is the weight of the fluid in the overlap. Drag is Nape's: an implicit damper on the relative velocity
// at the overlap's centre, whose rate follows from the immersed shape's profile and not from its mass.
namespace topple::detail {
namespace {

/// Each step divides a relative velocity by (1 + rate * dt)².
struct DragRates {
    double linear = 0;
    double angular = 0;
};

/// The rates for a shape that is wholly immersed at a viscosity of 1. `heading` is a unit vector in its own axes.
DragRates profileOf(const ShapeRecord& shape, Vec2 center, Vec2 heading) {
    const double friction = shape.substance->material.dynamicFriction;
    const AreaMoments& moments = shape.form->moments();
    const Convex& first = shape.form->pieces().front();
    const double offCenter = dot(moments.centroid - center, moments.centroid - center);
    if (first.count == 1) {
        const double square = first.radius * first.radius;
        return {0.5,
                0.0008 * pi * (2.5 * friction * (offCenter + 2 * square) + 75 * offCenter) / (2 * offCenter + square)};
    }

    // The curves of a capsule add to its width and perimeter, and rub like a circle.
    double perimeter = 2 * pi * first.radius;
    double width = 2 * first.radius;
    double spinDrag = 2.5 * friction * perimeter * first.radius * first.radius;
    shape.form->forEachEdge([&](const Edge& edge) {
        const Vec2 along = unit(edge.to - edge.from);
        const double from = dot(edge.from - center, along);
        const double to = dot(edge.to - center, along);
        const double height = std::abs(cross(edge.from - center, along)) + first.radius;
        const auto integral = [](double u) { return u * u * u / 3; };
        const double before = integral(std::min(to, 0.0)) - integral(std::min(from, 0.0));
        const double after = integral(std::max(to, 0.0)) - integral(std::max(from, 0.0));
        perimeter += to - from;
        width += std::abs(cross(edge.to - edge.from, heading)) / 2;
        spinDrag += 2.5 * friction * (to - from) * height * height + 100 * (before + after / 2);
    });
    return {0.75 * pi * width / perimeter, 0.0008 * pi * spinDrag / (perimeter * (moments.inertia + offCenter))};
}

/// One side of a fluid pair, with the velocity that it is heading for in this step.
struct Floater {
    Floater(World& world, const Pair& pair, Index side, Vec2 point)
        : motion(world.motions[pair.body[side]]),
          shape(world.shapes[world.pieces[pair.piece[side]].shape]),
          gain(world.scratch.fluidGains[pair.body[side]]),
          arm(point - motion.stance.center) {
        const Drive& drive = world.driveOf(pair.body[side]);
        const Impulse acceleration = accelerationOf(world, pair.body[side]);
        unslowed = {motion.velocity + drive.kinematicVel + acceleration.linear * world.stepSeconds,
                    motion.angularVel + drive.kinAngVel + acceleration.angular * world.stepSeconds};
    }

    double spin() const { return unslowed.angular + gain.angular; }
    Vec2 velocity() const { return unslowed.linear + gain.linear + perp(arm) * spin(); }
    void receive(Vec2 impulse, double twist = 0) {
        gain.linear += impulse * motion.invMass;
        gain.angular += (cross(arm, impulse) + twist) * motion.invInertia;
    }

    const Motion& motion;
    const ShapeRecord& shape;
    Impulse& gain;
    Vec2 arm;
    Impulse unslowed;
};

Vec2 pointOf(const World& world, const Pair& pair) {
    return world.motions[pair.body[1]].stance.center + world.fluids[pair.record].arm;
}

void buoy(World& world, const Pair& pair) {
    FluidState& state = world.fluids[pair.record];
    Floater a(world, pair, 0, pointOf(world, pair));
    Floater b(world, pair, 1, pointOf(world, pair));
    const std::optional<Fluid>& fluidA = a.shape.substance->fluid;
    const std::optional<Fluid>& fluidB = b.shape.substance->fluid;
    // Of two fluids the lighter is lifted, and of two alike the one that is higher already.
    bool liftsB = !fluidB;
    if (fluidA && fluidB)
        liftsB = fluidA->density != fluidB->density ? fluidB->density < fluidA->density
                                                    : dot(b.arm - a.arm, world.def.gravity) > 0;
    const double density = (fluidA ? fluidA->density : 0) + (fluidB ? fluidB->density : 0);
    const Vec2 gravity = (liftsB ? fluidA : fluidB)->gravity.value_or(world.def.gravity);
    state.buoyancy = gravity * ((liftsB ? -1 : 1) * density / 1000 * state.area * world.stepSeconds);
    a.receive(-state.buoyancy);
    b.receive(state.buoyancy);
}

/// `parts` are the pairs of pieces between two shapes. They are dragged as one, so that cuts make no difference.
void drag(World& world, std::span<const Index> parts) {
    const Pair& pair = world.pairs[parts.front()];
    FluidState state;
    Vec2 moment;
    for (const Index part : parts) {
        const double area = world.fluids[world.pairs[part].record].area;
        state.area += area;
        moment += (pointOf(world, world.pairs[part]) - pointOf(world, pair)) * area;
    }
    if (state.area == 0) return;
    Floater a(world, pair, 0, pointOf(world, pair) + moment / state.area);
    Floater b(world, pair, 1, pointOf(world, pair) + moment / state.area);
    const Vec2 relative = b.velocity() - a.velocity();
    DragRates rates;
    for (const auto& [fluid, immersed] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        if (!fluid->shape.substance->fluid || immersed->shape.form->moments().area == 0) continue;
        const double share =
            fluid->shape.substance->fluid->viscosity * state.area / immersed->shape.form->moments().area;
        const DragRates whole = profileOf(immersed->shape, immersed->motion.localCenter,
                                          immersed->motion.stance.frame.localVector(unit(relative)));
        rates = {rates.linear + share * whole.linear, rates.angular + share * whole.angular};
    }
    const auto lost = [&](double rate) {
        return 1 - 1 / ((1 + rate * world.stepSeconds) * (1 + rate * world.stepSeconds));
    };

    // K = m⁻¹ + I⁻¹ perp(r) perp(r)ᵀ, summed over both bodies.
    const double invMass = static_cast<double>(a.motion.invMass) + b.motion.invMass;
    const auto k = [&](Vec2 v) {
        return v * invMass + perp(a.arm) * (a.motion.invInertia * cross(a.arm, v)) +
               perp(b.arm) * (b.motion.invInertia * cross(b.arm, v));
    };
    const Vec2 column1 = k({1, 0});
    const Vec2 column2 = k({0, 1});
    const double determinant = cross(column1, column2);
    const double trace = column1.x + column2.y;
    const Vec2 change = relative * -lost(rates.linear);
    // A body that can only turn has a K of rank one, whose pseudo-inverse is K over its trace squared.
    if (determinant > 1e-12 * trace * trace)
        state.drag = Vec2{cross(change, column2), cross(column1, change)} / determinant;
    else
        state.drag = trace > 0 ? k(change) / (trace * trace) : Vec2{};
    a.receive(-state.drag);
    b.receive(state.drag);

    const double invInertia = static_cast<double>(a.motion.invInertia) + b.motion.invInertia;
    state.angularDrag = invInertia > 0 ? (a.spin() - b.spin()) * lost(rates.angular) / invInertia : 0;
    a.receive({}, -state.angularDrag);
    b.receive({}, state.angularDrag);

    for (const Index part : parts) {
        FluidState& own = world.fluids[world.pairs[part].record];
        const double share = (world.pairs[part].body[1] == pair.body[1] ? own.area : -own.area) / state.area;
        own.drag = state.drag * share;
        own.angularDrag = state.angularDrag * share;
    }
}

} // namespace

void measureOverlaps(World& world) {
    if (world.fluids.count() == 0) return;
    world.specialPairs.forEach([&](Index index) {
        const Pair& pair = world.pairs[index];
        if (pair.type != InteractionType::Fluid) return;
        // Buoyancy is held for a whole step. Taken at its start, it would feed a light body's bobbing.
        const auto halfWay = [&](Index side) {
            const Motion& motion = world.motions[pair.body[side]];
            const double half = world.stepSeconds / 2;
            return Path{world.placed(pair.piece[side]), motion.stance.center, motion.velocity * half,
                        motion.angularVel * half};
        };
        const Path b = halfWay(1);
        const SharedArea shared = sharedArea(halfWay(0).at(1), b.at(1), world.scratch.rings);
        world.fluids[pair.record] = {shared.area, shared.centroid - (b.center + b.travel)};
    });
}

void applyFluids(World& world) {
    std::vector<Impulse>& gains = world.scratch.fluidGains;
    resizeTightly(gains, world.fluids.count() > 0 ? world.bodies.extent() : 0);
    if (gains.empty()) return;
    std::vector<Index>& pairs = world.scratch.found;
    pairs.clear();
    world.specialPairs.forEach([&](Index index) {
        if (world.pairs[index].type == InteractionType::Fluid && !world.pairs[index].ignored) pairs.push_back(index);
    });
    // Drag must see all the buoyancy, or it would slow a floating body's fall that never happens.
    for (const Index index : pairs) buoy(world, world.pairs[index]);

    const auto shapesOf = [&](Index index) -> std::pair<Index, Index> {
        const auto [a, b] = world.pairs[index].piece;
        return std::minmax(world.pieces[a].shape, world.pieces[b].shape);
    };
    std::ranges::sort(pairs, {}, [&](Index index) { return std::pair(shapesOf(index), index); });
    for (auto first = pairs.begin(); first != pairs.end();) {
        const auto last =
            std::find_if(first, pairs.end(), [&](Index index) { return shapesOf(index) != shapesOf(*first); });
        drag(world, {first, last});
        first = last;
    }
}

} // namespace topple::detail
