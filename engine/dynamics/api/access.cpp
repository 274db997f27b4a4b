#include "access.h"

#include "operations.h"

namespace topple::detail {

void refuseHandle(Subject subject, bool null) {
    if (null) refuse({subject.kind}, "the handle is null; use one that the Space returned");
    refuse(subject, "it has been removed; ask Space::contains before using its handle");
}

void refuseConstSpace() {
    throw Error("this view came from a const Space, so it cannot change anything; take it from one that is not const");
}

void requireIdle(const World& world, Subject subject) {
    if (world.phase != World::Phase::Idle)
        refuse(subject, "nothing but an arbiter can be changed during a step; do it from a Begin or Ongoing handler, "
                        "or after step() returns");
}

std::vector<Index> shapesOf(const World& world, Interactor interactor) {
    std::vector<Index> shapes;
    const auto addBody = [&](Index body) { world.forEachShape(body, [&](Index shape) { shapes.push_back(shape); }); };
    if (interactor.shape)
        shapes.push_back(indexOf(&world, interactor.shape));
    else if (interactor.compound)
        for (const Index compound : compoundsWithin(world, indexOf(&world, interactor.compound)))
            std::ranges::for_each(world.compounds[compound].bodies, addBody);
    else
        addBody(indexOf(&world, interactor.body));
    return shapes;
}

} // namespace topple::detail
