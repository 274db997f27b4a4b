#include "access.h"
#include "operations.h"

namespace topple::detail {
namespace {

/// Finds a recent value that `same` accepts, or else makes one and remembers it in place of the oldest.
template <class T, std::size_t N, class Same, class Make>
std::shared_ptr<const T> recall(std::array<std::shared_ptr<const T>, N>& recent, Same same, Make make) {
    auto found = std::ranges::find_if(recent, [&](const auto& value) { return value && same(*value); });
    if (found == recent.end()) *--found = make();
    std::rotate(recent.begin(), found, found + 1);
    return recent.front();
}

/// The piece before the shape's first in its body's list, or none.
Index pieceBefore(const World& world, Index shape) {
    Index before = none;
    for (Index piece = world.motions[world.shapes[shape].body].firstPiece; piece != world.shapes[shape].firstPiece;)
        before = std::exchange(piece, world.pieces[piece].next);
    return before;
}

Index& linkAfter(World& world, Index body, Index piece) {
    return piece == none ? world.motions[body].firstPiece : world.pieces[piece].next;
}

void insertPieces(World& world, Index shape, Index after) {
    const Index body = world.shapes[shape].body;
    world.shapes[shape].firstPiece = none;
    for (const Convex& convex : world.shapes[shape].form->pieces()) {
        const Index piece = world.pieces.add({convex, body, shape, linkAfter(world, body, after)});
        linkAfter(world, body, after) = piece;
        if (world.bodies[body].lastPiece == after) world.bodies[body].lastPiece = piece;
        if (world.shapes[shape].firstPiece == none) world.shapes[shape].firstPiece = piece;
        world.broadPhase.add(piece, roomyBox(world, world.placed(piece), body), layerOf(world, body));
        after = piece;
    }
    world.motions[body].boxMoved = true;
}

void erasePieces(World& world, Index shape, Index after) {
    const Index body = world.shapes[shape].body;
    world.forEachPieceOfShape(shape, [&](Index piece) {
        dropPairs(world, piece);
        world.broadPhase.remove(piece);
        linkAfter(world, body, after) = world.pieces[piece].next;
        if (world.bodies[body].lastPiece == piece) world.bodies[body].lastPiece = after;
        world.pieces.remove(piece);
    });
}

} // namespace

void check(Subject subject, const Material& material) {
    requireNumber(subject, "elasticity", material.elasticity);
    requireNonNegative(subject, "dynamicFriction", material.dynamicFriction);
    requireNonNegative(subject, "staticFriction", material.staticFriction);
    requireNonNegative(subject, "rollingFriction", material.rollingFriction);
    requireNonNegative(subject, "density", material.density);
}

std::shared_ptr<const Form> makeForm(World& world, const Geometry& geometry) {
    return recall(
        world.recentForms, [&](const Form& form) { return form.isOf(geometry); },
        [&] { return std::make_shared<const Form>(geometry); });
}

std::shared_ptr<const Substance> makeSubstance(World& world, const Substance& substance, Subject subject) {
    check(subject, substance.material);
    if (substance.fluid) {
        requireNonNegative(subject, "the fluid's density", substance.fluid->density);
        requireNonNegative(subject, "the fluid's viscosity", substance.fluid->viscosity);
        requireFinite(subject, "the fluid's gravity", substance.fluid->gravity.value_or(Vec2{}));
    }
    return recall(
        world.recentSubstances, [&](const Substance& other) { return other == substance; },
        [&] { return std::make_shared<const Substance>(substance); });
}

ShapeRecord prepareShape(World& world, const ShapeDef& def) {
    const Subject subject{"a new shape"};
    world.listeners.check(subject, def.cbTypes);
    return {.tags = world.listeners.tagSet(def.cbTypes, anyShape),
            .group = optionalIndexOf(&world, def.group),
            .form = makeForm(world, def.geometry),
            .substance = makeSubstance(world, {def.material, def.filter, def.sensor, def.fluid}, subject),
            .userData = def.userData};
}

Index attachShape(World& world, Index body, ShapeRecord shape) {
    shape.generation = world.nextGeneration();
    shape.body = body;
    const Index index = world.shapes.add(std::move(shape));
    insertPieces(world, index, world.bodies[body].lastPiece);
    return index;
}

void detachShape(World& world, Index shape) {
    erasePieces(world, shape, pieceBefore(world, shape));
    world.shapes.remove(shape);
}

void reshape(World& world, Index shape, std::shared_ptr<const Form> form) {
    const Index before = pieceBefore(world, shape);
    erasePieces(world, shape, before);
    world.shapes[shape].form = std::move(form);
    insertPieces(world, shape, before);
}

void detachAllShapes(World& world, Index body) {
    while (world.motions[body].firstPiece != none)
        detachShape(world, world.pieces[world.motions[body].firstPiece].shape);
}

} // namespace topple::detail
