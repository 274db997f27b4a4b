#include "behaviours.h"

#include "nesting.h"
#include "records.h"

#include <set>

namespace topple {

bool liesIn(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code fileFault;
    std::error_code folderFault;
    const auto way = weakly_canonical(file, fileFault).lexically_relative(weakly_canonical(folder, folderFault));
    return !fileFault && !folderFault && !way.empty() && *way.begin() != "..";
}

Ref addBehaviour(Scene& scene, const Selection& selection, const std::string& id, const std::string& script) {
    const Ref added = addRecord(scene, Kind::Behaviour, id);
    scene.behaviours.update(added.key, [&](scene::Behaviour& behaviour) { behaviour.script = script; });
    std::set<Key> chosen;
    for (const Ref ref : selection)
        if (ref.kind == Kind::Shape) chosen.insert(ref.owner);
    for (const scene::Body& body : scene.bodies)
        if (const Ref ref{Kind::Body, body.key}; selection.contains(ref) || liesInAny(scene, ref, selection))
            chosen.insert(body.key);
    for (const Key key : chosen)
        scene.bodies.update(key, [&](scene::Body& body) { body.behaviours.push_back(added.key); });
    if (chosen.empty()) scene.space.behaviours.push_back(added.key);
    return added;
}

} // namespace topple
