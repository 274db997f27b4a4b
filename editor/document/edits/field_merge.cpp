#include "field_merge.h"

namespace topple {

bool alike(const scene::FieldInfo& field, const scene::Value& a, const scene::Value& b) {
    if (a.index() != b.index()) return false;
    if (const auto* number = std::get_if<double>(&a); number && field.unit == "rad")
        return std::abs(*number - std::get<double>(b)) < 1e-6;
    if (const auto* vector = std::get_if<Vec2>(&a))
        return length(*vector - std::get<Vec2>(b)) < (field.unit.empty() ? 1e-5 : 5e-4);
    return a == b;
}

std::vector<scene::Property> mergeProperties(std::vector<scene::Property> mine,
                                             const std::vector<scene::Property>& base,
                                             const std::vector<scene::Property>& theirs) {
    const auto named = [](auto& list, const scene::Property& like) {
        return std::ranges::find(list, like.name, &scene::Property::name);
    };
    for (const scene::Property& old : base) {
        const auto own = std::ranges::find(mine, old);
        if (own == mine.end()) continue;
        if (const auto wanted = named(theirs, old); wanted != theirs.end()) {
            *own = *wanted;
        } else {
            mine.erase(own);
        }
    }
    for (const scene::Property& wanted : theirs)
        if (named(base, wanted) == base.end() && named(mine, wanted) == mine.end()) mine.push_back(wanted);
    return mine;
}

} // namespace topple
