#include "behaviours.h"

#include "image_paths.h"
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

bool mayRun(const scene::Behaviour& behaviour, const std::filesystem::path& sceneFile) {
    return sceneFile.empty() || behaviour.script.empty() ||
           liesIn(fileOf(behaviour.script), std::filesystem::absolute(sceneFile).parent_path());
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
