#include "stage.h"

namespace topple {

bool ScriptStage::hasCbType(Key body, Key cbType) const {
    const scene::Body* record = scene().bodies.find(body);
    if (!record) return false;
    const auto has = [cbType](const auto& holder) { return std::ranges::count(holder.cbTypes, cbType) > 0; };
    if (cbType == scene::builtin::anyBody || has(*record) || std::ranges::any_of(record->shapes, has)) return true;
    const auto& compounds = scene().compounds;
    for (const auto* outer = compounds.find(record->compound); outer; outer = compounds.find(outer->parent))
        if (has(*outer)) return true;
    return false;
}

void ScriptStage::applyPhysical(Key body) const {
    const scene::Body* record = scene().bodies.find(body);
    if (!record) return;
    const bool physical = !state.unphysical.contains(body);
    for (const scene::Shape& drawn : record->shapes) {
        const ShapeId id = level().shape(drawn.key);
        if (!space().contains(id)) continue;
        const scene::Filter* listed = scene().filters.find(drawn.filter);
        Filter filter = listed ? listed->properties : Filter();
        // A sensor that the filters do not let sense would collide.
        if (!physical) filter.collisionMask = filter.fluidMask = 0;
        const bool sensor = drawn.sensor || !physical;
        Shape shape = space()[id];
        if (shape.filter() != filter) shape.setFilter(filter);
        if (shape.sensor() != sensor) shape.setSensor(sensor);
    }
}

} // namespace topple
