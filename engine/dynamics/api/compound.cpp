#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

void detail::leave(std::vector<Index>& members, Index member) {
    // From the back, since a whole compound is removed in that order.
    members.erase(std::find(members.rbegin(), members.rend(), member).base() - 1);
}

std::vector<Index> detail::compoundsWithin(const World& world, Index compound) {
    std::vector<Index> all{compound};
    for (std::size_t next = 0; next < all.size(); ++next) {
        const std::vector<Index>& children = world.compounds[all[next]].children;
        all.insert(all.end(), children.begin(), children.end());
    }
    return all;
}

namespace {

std::vector<Index> membersOf(const World* world, CompoundId id, std::vector<Index> CompoundRecord::* list,
                             bool nested = true) {
    const Index index = indexOf(world, id);
    std::vector<Index> members;
    for (const Index compound : nested ? compoundsWithin(*world, index) : std::vector{index})
        members.insert(members.end(), (world->compounds[compound].*list).begin(),
                       (world->compounds[compound].*list).end());
    return members;
}

void refilterMembers(World& world, CompoundId id) {
    for (const Index body : membersOf(&world, id, &CompoundRecord::bodies)) refilterBody(world, body);
}

void reparent(World& world, Index compound, Index parent) {
    Index& current = world.compounds[compound].parent;
    if (current != none) leave(world.compounds[current].children, compound);
    if (parent != none) world.compounds[parent].children.push_back(compound);
    current = parent;
}

/// Moves each body by the map, or none of them.
void moveBodies(World* world, CompoundId id, const Transform& map, double angle) {
    indexToChange(world, id);
    const std::vector<Index> bodies = membersOf(world, id, &CompoundRecord::bodies);
    for (const Index body : bodies) {
        requireMovable(*world, body);
        requirePlace({"body", body}, "the new position", map.point(world->motions[body].stance.frame.origin));
    }
    for (const Index body : bodies) {
        const Stance stance = world->motions[body].stance;
        place(*world, body, map.point(stance.frame.origin), stance.angle + angle);
    }
}

Index createCompound(World& world, Index tags, Index parent, Index group, std::uint64_t userData) {
    const Index compound = world.compounds.add({world.nextGeneration(), tags, none, group, userData});
    reparent(world, compound, parent);
    return compound;
}

} // namespace

CompoundId Space::addCompound(const CompoundDef& def) {
    const Subject subject{"a new compound"};
    requireIdle(*world_, subject);
    world_->listeners.check(subject, def.cbTypes);
    const Index parent = optionalIndexOf(world_.get(), def.parent);
    const Index group = optionalIndexOf(world_.get(), def.group);
    return world_->compoundId(
        createCompound(*world_, world_->listeners.tagSet(def.cbTypes, anyCompound), parent, group, def.userData));
}

void Space::remove(CompoundId id) {
    World& world = *world_;
    std::vector<Index> all = compoundsWithin(world, indexToChange(&world, id));
    std::ranges::reverse(all);
    for (const Index compound : all) {
        const CompoundRecord& record = world.compounds[compound];
        while (!record.joints.empty()) destroyJoint(world, record.joints.back());
        while (!record.bodies.empty()) destroyBody(world, record.bodies.back());
        reparent(world, compound, none);
        world.compounds.remove(compound);
    }
}

CompoundId Compound::parent() const {
    return world_->compoundId(world_->compounds[indexOf(world_, id_)].parent);
}
GroupId Compound::group() const {
    return world_->groupId(world_->compounds[indexOf(world_, id_)].group);
}
std::vector<CbType> Compound::cbTypes() const {
    return world_->listeners.cbTypes(world_->compounds[indexOf(world_, id_)].tags);
}
std::uint64_t Compound::userData() const {
    return world_->compounds[indexOf(world_, id_)].userData;
}
void Compound::setUserData(std::uint64_t data) {
    world_->compounds[indexToChange(world_, id_)].userData = data;
}

std::vector<BodyId> Compound::bodies(bool nested) const {
    return handlesOf<BodyId>(world_->bodies, membersOf(world_, id_, &CompoundRecord::bodies, nested));
}

std::vector<JointId> Compound::joints(bool nested) const {
    return handlesOf<JointId>(world_->joints, membersOf(world_, id_, &CompoundRecord::joints, nested));
}

std::vector<CompoundId> Compound::compounds(bool nested) const {
    return handlesOf<CompoundId>(world_->compounds, membersOf(world_, id_, &CompoundRecord::children, nested));
}

void Compound::setParent(CompoundId parent) {
    const Index compound = indexToChange(world_, id_);
    const Index next = optionalIndexOf(world_, parent);
    for (Index above = next; above != none; above = world_->compounds[above].parent)
        if (above == compound)
            refuse(subjectOf(id_), "the new parent", next,
                   "that would put it inside itself, so choose a compound outside it");
    refilterMembers(*world_, id_);
    reparent(*world_, compound, next);
}

void Compound::setGroup(GroupId group) {
    const Index compound = indexToChange(world_, id_);
    const Index next = optionalIndexOf(world_, group);
    if (std::exchange(world_->compounds[compound].group, next) != next) refilterMembers(*world_, id_);
}

void Compound::setCbTypes(const std::vector<CbType>& cbTypes) {
    const Index compound = indexToChange(world_, id_);
    world_->listeners.check(subjectOf(id_), cbTypes);
    for (const Index body : membersOf(world_, id_, &CompoundRecord::bodies)) unmatchBody(*world_, body);
    world_->compounds[compound].tags = world_->listeners.tagSet(cbTypes, anyCompound);
}

Vec2 Compound::center() const {
    double mass = 0;
    Vec2 moment;
    for (const BodyId id : bodies()) {
        const Body body = Access::view(*world_, id);
        mass += body.mass();
        moment += body.center() * body.mass();
    }
    if (mass == 0) refuse(subjectOf(id_), "it has no mass, and so no centre; add a dynamic body with a shape");
    return moment / mass;
}

void Compound::translate(Vec2 by) {
    moveBodies(world_, id_, Transform::translation(by), 0);
}

void Compound::rotateAbout(Vec2 point, double angle) {
    requireFinite(subjectOf(id_), "the angle", angle);
    moveBodies(world_, id_, Transform::pose(point, angle) * Transform::translation(-point), angle);
}

CompoundId Compound::copy(Vec2 offset) {
    World& world = *world_;
    const Index root = indexToChange(world_, id_);
    const std::vector<BodyId> originals = bodies();
    for (const BodyId body : originals)
        requirePlace(subjectOf(body), "the copy's position", Access::view(world, body).position() + offset);
    const std::vector<JointId> originalJoints = joints();

    std::map<Index, Index> compoundCopies;
    for (const Index compound : compoundsWithin(world, root)) {
        const CompoundRecord& record = world.compounds[compound];
        const Index parent = compound == root ? none : compoundCopies[record.parent];
        compoundCopies[compound] = createCompound(world, record.tags, parent, record.group, record.userData);
    }
    std::map<BodyId, BodyId> bodyCopies;
    for (const BodyId body : originals) {
        BodyDef def = Access::view(world, body).def();
        def.position += offset;
        def.compound = world.compoundId(compoundCopies[def.compound.index]);
        bodyCopies[body] = world.bodyId(createBody(world, def));
    }
    for (const JointId joint : originalJoints) {
        Constraint constraint = world.joints[joint.index].constraint;
        JointSettings settings = settingsOf(world, joint.index);
        settings.compound = world.compoundId(compoundCopies[settings.compound.index]);
        for (BodyId* body : bodySlots(constraint)) {
            *body = bodyCopies[*body];
            settings.active = settings.active && *body;
        }
        createJoint(world, constraint, settings);
    }
    return world.compoundId(compoundCopies[root]);
}

void Compound::breakApart() {
    World& world = *world_;
    const Index compound = indexToChange(world_, id_);
    refilterMembers(world, id_);
    const CompoundRecord record = world.compounds[compound];
    for (const Index child : record.children) reparent(world, child, record.parent);
    for (const Index body : record.bodies) world.bodies[body].compound = record.parent;
    for (const Index joint : record.joints) world.joints[joint].settings.compound = world.compoundId(record.parent);
    if (record.parent != none) {
        CompoundRecord& parent = world.compounds[record.parent];
        parent.bodies.insert(parent.bodies.end(), record.bodies.begin(), record.bodies.end());
        parent.joints.insert(parent.joints.end(), record.joints.begin(), record.joints.end());
    }
    reparent(world, compound, none);
    world.compounds.remove(compound);
}

} // namespace topple
