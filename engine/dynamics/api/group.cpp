#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

namespace {

bool isWithin(const World& world, Index group, Index ancestor) {
    while (group != none && group != ancestor) group = world.groups[group].parent;
    return group == ancestor;
}

void refilterMembers(World& world, Index group) {
    for (Index shape = 0; shape < world.shapes.extent(); ++shape)
        if (world.shapes[shape].generation != 0 && isWithin(world, nearestGroup(world, shape), group))
            refilterShape(world, shape);
}

template <class Records, class Record>
void repoint(Records& records, Index Record::* member, Index from, Index to) {
    for (Index index = 0; index < records.extent(); ++index)
        if (records[index].*member == from) records[index].*member = to;
}

} // namespace

GroupId Space::addGroup(const GroupDef& def) {
    requireIdle(*world_, {"a new group"});
    const Index parent = optionalIndexOf(world_.get(), def.parent);
    return world_->groupId(world_->groups.add({world_->nextGeneration(), parent, def.ignore}));
}

void Space::remove(GroupId id) {
    World& world = *world_;
    const Index group = indexToChange(&world, id);
    const Index parent = world.groups[group].parent;
    refilterMembers(world, group);
    repoint(world.shapes, &ShapeRecord::group, group, parent);
    repoint(world.bodies, &BodyRecord::group, group, parent);
    repoint(world.compounds, &CompoundRecord::group, group, parent);
    repoint(world.groups, &GroupRecord::parent, group, parent);
    world.groups.remove(group);
}

bool Group::ignore() const {
    return world_->groups[indexOf(world_, id_)].ignore;
}
GroupId Group::parent() const {
    return world_->groupId(world_->groups[indexOf(world_, id_)].parent);
}

void Group::setIgnore(bool ignore) {
    const Index group = indexToChange(world_, id_);
    if (std::exchange(world_->groups[group].ignore, ignore) != ignore) refilterMembers(*world_, group);
}

void Group::setParent(GroupId parent) {
    const Index group = indexToChange(world_, id_);
    const Index next = optionalIndexOf(world_, parent);
    if (isWithin(*world_, next, group))
        refuse(subjectOf(id_), "the new parent", next,
               "that would make it its own ancestor, so choose a group outside it");
    if (std::exchange(world_->groups[group].parent, next) != next) refilterMembers(*world_, group);
}

} // namespace topple
