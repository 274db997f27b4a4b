#include "commands.h"

#include "symbolic_joints.h"
#include "workbench.h"

namespace topple {
namespace {

/// The selection if it is one or two bodies, not all fixed; and otherwise nothing.
std::vector<Key> joinable(const Document& document) {
    std::vector<Key> keys;
    bool dynamic = false;
    for (const Ref ref : document.selection()) {
        const scene::Body* body = document.scene().bodies.find(ref.key);
        if (!body || keys.size() == 2) return {};
        dynamic |= body->type == BodyType::Dynamic;
        keys.push_back(ref.key);
    }
    return dynamic ? keys : std::vector<Key>();
}

void join(Workbench& bench) {
    const std::vector<Key> bodies = joinable(bench.document);
    bench.document.edit(Phrase("Add Joint"),
                        [&](Scene& scene, Selection& selection) { selection = {addSymbolicJoint(scene, bodies)}; });
}

} // namespace

Commands symbolicCommands() {
    return {{.name = "add.symbolic",
             .text = Command::tr("Symbolic Joint on Selection"),
             .icon = "symbolic",
             .run = onLevel(join),
             .enabled = [](Workbench& bench) { return editable(bench) && !joinable(bench.document).empty(); },
             .startsGroup = true}};
}

} // namespace topple
