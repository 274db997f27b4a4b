#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

const Constraint& Joint::constraint() const {
    return world_->joints[indexOf(world_, id_)].constraint;
}
JointSettings Joint::settings() const {
    return settingsOf(*world_, indexOf(world_, id_));
}
bool Joint::active() const {
    return world_->links[indexOf(world_, id_)].active;
}
bool Joint::sleeping() const {
    return active() && !world_->awakeJoints.contains(id_.index);
}
double Joint::error() const {
    return jointError(*world_, indexOf(world_, id_));
}
double Joint::impulse() const {
    return jointImpulse(*world_, indexOf(world_, id_));
}

void Joint::set(const Constraint& constraint) {
    changeJoint(*world_, indexToChange(world_, id_), constraint, settings());
}

void Joint::setSettings(const JointSettings& settings) {
    changeJoint(*world_, indexToChange(world_, id_), constraint(), settings);
}

void Joint::setActive(bool active) {
    JointSettings changed = settings();
    if (std::exchange(changed.active, active) != active) setSettings(changed);
}

std::vector<BodyId> Joint::bodies() const {
    std::vector<BodyId> list;
    for (Index end = world_->links[indexOf(world_, id_)].firstEnd; end != none;
         end = world_->jointEnds[end].nextOfJoint)
        list.push_back(world_->bodyId(world_->jointEnds[end].body));
    return list;
}

Impulse Joint::impulseOn(BodyId body) const {
    const Index index = indexOf(world_, body);
    if (std::ranges::count(bodies(), body) == 0)
        refuse(subjectOf(id_), "the body asked about", index, "name one of the joint's own bodies");
    return jointImpulseOn(*world_, id_.index, index);
}

} // namespace topple
