#include "step_changes.h"

namespace topple {

StepChanges changesBetween(const Scene& before, const Scene& after, std::size_t mostIds) {
    StepChanges changes{.settings = before.space != after.space};
    scene::forEachList(after, [&]<class List>(std::string_view, Kind, const List& now) {
        scene::forEachList(before, [&]<class Other>(std::string_view, Kind, const Other& old) {
            if constexpr (std::is_same_v<List, Other>) {
                for (const auto& change : now.changesSince(old)) {
                    const bool equal = change.before && change.after && *change.before == *change.after;
                    if (equal && (!change.moved || now.indexOf(change.key) == old.indexOf(change.key))) continue;
                    if (++changes.count <= mostIds)
                        changes.ids.push_back((change.after ? change.after : change.before)->id);
                }
            }
        });
    });
    return changes;
}

} // namespace topple
