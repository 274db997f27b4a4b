#include "codecs.h"
#include "image_paths.h"

#include <topple/scene_file.h>

namespace topple {

void writeRuntime(ExportJob& job) {
    for (std::size_t kind = 0; kind < scene::kindCount; ++kind) job.handlesAll(static_cast<Kind>(kind));
    for (const scene::Behaviour& behaviour : job.scene().behaviours)
        job.notice({Kind::Behaviour, behaviour.key},
                   "a game gets its name and parameters, and does not run its script");
    Scene scene = withRelativePaths(job.scene(), job.target());
    scene.imports = {};
    scene.exports = {};
    for (const scene::Image& image : job.scene().images)
        scene.images.update(image.key, [&](scene::Image& copy) { copy.path = job.pictureOf(image).path; });
    job.write(serializeScene(scene, SceneFormat::Binary));
}

} // namespace topple
