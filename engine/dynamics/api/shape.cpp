#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

namespace {

const ShapeRecord& recordOf(const World* world, ShapeId id) {
    const Index shape = indexOf(world, id);
    return world->shapes[shape];
}

/// Returns whether that changed anything.
template <class T>
bool setSubstancePart(World* world, ShapeId id, T Substance::* member, const T& value) {
    ShapeRecord& record = world->shapes[indexToChange(world, id)];
    Substance substance = *record.substance;
    if (substance.*member == value) return false;
    substance.*member = value;
    record.substance = makeSubstance(*world, substance, subjectOf(id));
    return true;
}

} // namespace

ShapeDef Shape::def() const {
    return {geometry(), material(), filter(), sensor(), fluid(), group(), cbTypes(), userData()};
}
BodyId Shape::body() const {
    return world_->bodyId(recordOf(world_, id_).body);
}
Geometry Shape::geometry() const {
    return recordOf(world_, id_).form->geometry();
}
Material Shape::material() const {
    return recordOf(world_, id_).substance->material;
}
Filter Shape::filter() const {
    return recordOf(world_, id_).substance->filter;
}
bool Shape::sensor() const {
    return recordOf(world_, id_).substance->sensor;
}
std::optional<Fluid> Shape::fluid() const {
    return recordOf(world_, id_).substance->fluid;
}
GroupId Shape::group() const {
    return world_->groupId(recordOf(world_, id_).group);
}
std::vector<CbType> Shape::cbTypes() const {
    return world_->listeners.cbTypes(recordOf(world_, id_).tags);
}
std::uint64_t Shape::userData() const {
    return recordOf(world_, id_).userData;
}
double Shape::area() const {
    return recordOf(world_, id_).form->moments().area;
}
Vec2 Shape::centroid() const {
    return recordOf(world_, id_).form->moments().centroid;
}
double Shape::unitInertia() const {
    return recordOf(world_, id_).form->moments().inertia;
}

Aabb Shape::bounds() const {
    Aabb box;
    world_->forEachPieceOfShape(indexOf(world_, id_),
                                [&](Index piece) { box.include(world_->placed(piece).bounds()); });
    return box;
}

bool Shape::contains(Vec2 point) const {
    bool inside = false;
    world_->forEachPieceOfShape(indexOf(world_, id_),
                                [&](Index piece) { inside = inside || world_->placed(piece).holds(point); });
    return inside;
}

void Shape::setGeometry(const Geometry& geometry) {
    const Index body = world_->shapes[indexToChange(world_, id_)].body;
    requireMovable(*world_, body);
    reshape(*world_, id_.index, onBehalfOf(subjectOf(id_), [&] { return makeForm(*world_, geometry); }));
    weigh(*world_, body);
}

void Shape::setMaterial(const Material& material) {
    const double density = this->material().density;
    if (!setSubstancePart(world_, id_, &Substance::material, material)) return;
    world_->forEachPieceOfShape(id_.index, [&](Index piece) {
        world_->forEachPairOfPiece(piece, [&](Index index, Index) {
            const Pair& pair = world_->pairs[index];
            if (pair.binds()) wake(*world_, pair.body[1]);
            if (pair.engaged && pair.type == InteractionType::Collision)
                mixMaterials(*world_, pair, world_->contacts[pair.record]);
        });
    });
    const Index body = world_->shapes[id_.index].body;
    if (material.density != density && world_->motions[body].dynamic()) weigh(*world_, body);
}

void Shape::setFilter(const Filter& filter) {
    if (setSubstancePart(world_, id_, &Substance::filter, filter)) refilterShape(*world_, id_.index);
}

void Shape::setSensor(bool sensor) {
    if (setSubstancePart(world_, id_, &Substance::sensor, sensor)) refilterShape(*world_, id_.index);
}

void Shape::setFluid(const std::optional<Fluid>& fluid) {
    if (setSubstancePart(world_, id_, &Substance::fluid, fluid)) refilterShape(*world_, id_.index);
}

void Shape::setGroup(GroupId group) {
    const Index shape = indexToChange(world_, id_);
    const Index next = optionalIndexOf(world_, group);
    if (std::exchange(world_->shapes[shape].group, next) != next) refilterShape(*world_, shape);
}

void Shape::setCbTypes(const std::vector<CbType>& cbTypes) {
    const Index shape = indexToChange(world_, id_);
    world_->listeners.check(subjectOf(id_), cbTypes);
    unmatchBody(*world_, world_->shapes[shape].body);
    world_->shapes[shape].tags = world_->listeners.tagSet(cbTypes, anyShape);
}

void Shape::setUserData(std::uint64_t data) {
    world_->shapes[indexToChange(world_, id_)].userData = data;
}

} // namespace topple
