#include "level_builder.h"

namespace topple {

PreHandler answerOf(const scene::Listener& listener) {
    if (!listener.oneWay) return [flag = listener.flag](const PreCallback&) { return flag; };
    if (listener.flag) throw Error(R"(it has both "flag" and "oneWay"; keep one)");
    return oneWay(*listener.oneWay);
}

Level::Level(Space& space, const Scene& scene, const Placement& placement) {
    if (const auto problems = scene::findBrokenLinks(scene); !problems.empty()) throw Error(problems.front().message());
    auto index = std::make_shared<Index>();
    index->scene = scene;
    index->offset = placement.offset;
    try {
        Builder(space, *index, scene, placement.sharing ? placement.sharing->index_.get() : nullptr).build();
    } catch (...) {
        index->removeFrom(space);
        throw;
    }
    index_ = std::move(index);
}

} // namespace topple
