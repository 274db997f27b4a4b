#include "access.h"
#include "operations.h"

namespace topple::detail {
namespace {

void check(const World& world, const BodyDef& def) {
    const Subject subject{"a new body"};
    requireIdle(world, subject);
    requireBetween(subject, "type", static_cast<int>(def.type), 0, static_cast<int>(BodyType::Kinematic));
    requirePlace(subject, "position", def.position);
    requireFinite(subject, "rotation", def.rotation);
    requireFinite(subject, "velocity", def.velocity);
    requireFinite(subject, "angularVel", def.angularVel);
    requireFinite(subject, "force", def.force);
    requireFinite(subject, "torque", def.torque);
    requireFinite(subject, "surfaceVel", def.surfaceVel);
    requireFinite(subject, "kinematicVel", def.kinematicVel);
    requireFinite(subject, "kinAngVel", def.kinAngVel);
    requireFinite(subject, "gravityScale", def.gravityScale);
    if (def.mass) requirePositive(subject, "mass", *def.mass);
    if (def.inertia) requirePositive(subject, "inertia", *def.inertia);
    if (def.type == BodyType::Static && (def.velocity != Vec2{} || def.angularVel != 0))
        refuse(subject, "it is static but has a velocity; make it kinematic, or use surfaceVel or kinematicVel");
    if (def.type != BodyType::Dynamic && (def.force != Vec2{} || def.torque != 0))
        refuse(subject, "it has a force or a torque but is not dynamic; make it dynamic, or leave them at 0");
    world.listeners.check(subject, def.cbTypes);
}

/// Keeps the solver's floats finite for any mass.
float inverseOf(double mass) {
    return mass > 0 ? static_cast<float>(std::clamp(1 / mass, 1e-24, 1e12)) : 0;
}

void setRate(World& world, Index body) {
    const Motion& motion = world.motions[body];
    world.strides[body].rate =
        quadOf(motion.velocity, motion.angularVel, std::abs(motion.angularVel) * world.strides[body].reach);
}

} // namespace

Index createBody(World& world, const BodyDef& def) {
    check(world, def);
    BodyRecord record{.compound = optionalIndexOf(&world, def.compound),
                      .group = optionalIndexOf(&world, def.group),
                      .mass = def.mass.value_or(0),
                      .inertia = def.inertia.value_or(0),
                      .gravityScale = def.gravityScale,
                      .userData = def.userData,
                      .massGiven = def.mass.has_value(),
                      .inertiaGiven = def.inertia.has_value(),
                      .allowMovement = def.allowMovement,
                      .allowRotation = def.allowRotation};
    std::vector<ShapeRecord> shapes;
    shapes.reserve(def.shapes.size());
    for (const ShapeDef& shape : def.shapes)
        shapes.push_back(
            onBehalfOf({"a new body's shape", std::ssize(shapes)}, [&] { return prepareShape(world, shape); }));

    record.generation = world.nextGeneration();
    record.tags = world.listeners.tagSet(def.cbTypes, anyBody);
    const Index body = world.bodies.add(record);
    resizeTightly(world.motions, world.bodies.extent());
    resizeTightly(world.strides, world.bodies.extent());
    world.strides[body] = {};
    world.motions[body] = {.stance = {{def.position, direction(def.rotation)}, def.position, def.rotation},
                           .velocity = def.velocity,
                           .angularVel = def.angularVel,
                           .gravityScale = static_cast<float>(def.gravityScale),
                           .type = def.type,
                           .bullet = def.bullet,
                           .disableCCD = def.disableCCD};
    if (def.force != Vec2{} || def.torque != 0 || def.surfaceVel != Vec2{} || def.kinematicVel != Vec2{} ||
        def.kinAngVel != 0)
        driveToChange(world, body) = {def.force, def.torque, {}, def.surfaceVel, def.kinematicVel, def.kinAngVel};
    if (record.compound != none) world.compounds[record.compound].bodies.push_back(body);
    if (def.type != BodyType::Static) world.awakeBodies.insert(body);
    for (ShapeRecord& shape : shapes) attachShape(world, body, std::move(shape));
    weigh(world, body);
    return body;
}

void destroyBody(World& world, Index body) {
    while (world.bodies[body].firstEnd != none) destroyJoint(world, world.jointEnds[world.bodies[body].firstEnd].joint);
    detachAllShapes(world, body);
    const BodyRecord& record = world.bodies[body];
    if (record.compound != none) leave(world.compounds[record.compound].bodies, body);
    if (record.drive != none) world.drives.remove(record.drive);
    world.awakeBodies.erase(body);
    world.uncheckedBodies.erase(body);
    world.motions[body] = {};
    world.bodies.remove(body);
}

MassMoments massOfShapes(const World& world, Index body) {
    const auto momentsOf = [&](Index shape) -> const AreaMoments& { return world.shapes[shape].form->moments(); };
    const auto massOf = [&](Index shape) {
        return momentsOf(shape).area * world.shapes[shape].substance->material.density / 1000;
    };
    MassMoments sum;
    world.forEachShape(body, [&](Index shape) {
        sum.mass += massOf(shape);
        if (sum.mass > 0) sum.centroid += (momentsOf(shape).centroid - sum.centroid) * (massOf(shape) / sum.mass);
    });
    world.forEachShape(body, [&](Index shape) {
        const Vec2 offset = momentsOf(shape).centroid - sum.centroid;
        sum.inertia += massOf(shape) * (momentsOf(shape).inertia + dot(offset, offset));
    });
    return sum;
}

void weigh(World& world, Index body) {
    BodyRecord& record = world.bodies[body];
    Motion& motion = world.motions[body];
    const auto [mass, center, inertia] = motion.dynamic() ? massOfShapes(world, body) : MassMoments{};
    if (!record.massGiven) record.mass = mass;
    if (!record.inertiaGiven) record.inertia = inertia;
    motion.invMass = motion.dynamic() && record.allowMovement ? inverseOf(record.mass) : 0;
    motion.invInertia = motion.dynamic() && record.allowRotation ? inverseOf(record.inertia) : 0;
    motion.localCenter = center;
    motion.stance.center = motion.stance.frame.point(center);

    world.strides[body].reach = 0;
    motion.innerRadius = unbounded;
    motion.manyPieces = motion.firstPiece != record.lastPiece;
    world.forEachPiece(body, [&](Index piece) {
        const Convex& convex = world.pieces[piece].convex;
        world.strides[body].reach = std::max(world.strides[body].reach, static_cast<float>(convex.reachFrom(center)));
        motion.innerRadius = std::min(motion.innerRadius, convex.innerRadius);
    });
    world.forEachPair(body, [&](Index pair, Index) { world.pairs[pair].watch = Pair::Watch::Stale; });
    world.uncheckedBodies.insert(body);
    world.assembliesStale = world.assembliesStale || record.firstEnd != none;
    disturb(world, body);
}

void place(World& world, Index body, Vec2 position, double rotation) {
    Motion& motion = world.motions[body];
    const Frame frame{position, direction(rotation)};
    motion.stance = {frame, frame.point(motion.localCenter), rotation};
    motion.parked = false;
    world.strides[body].moved = {};
    world.forEachPair(body, [&](Index pair, Index) { world.pairs[pair].watch = Pair::Watch::Stale; });
    disturb(world, body);
}

void disturb(World& world, Index body) {
    wake(world, body);
    if (world.motions[body].type == BodyType::Static) return;
    setRate(world, body);
    std::vector<BoxChange>& changes = world.scratch.slices.front().boxChanges;
    checkBoxes(world, body, changes);
    applyBoxChanges(world, changes);
}

Drive& driveToChange(World& world, Index body) {
    if (!world.motions[body].driven) world.bodies[body].drive = world.drives.add();
    world.motions[body].driven = true;
    return world.drives[world.bodies[body].drive];
}

void requireMovable(const World& world, Index body) {
    if (world.motions[body].type == BodyType::Static)
        refuse({"body", body}, "it is static, so it cannot be moved, turned or reshaped; make it kinematic first");
}

} // namespace topple::detail
