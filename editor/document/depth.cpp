#include "depth.h"

#include "edits.h"
#include "layers.h"

namespace topple {

double depthOfLayer(const Scene& scene, Key layer) {
    const scene::Layer* found = scene.layers.find(layer);
    return found ? found->z : 0;
}

double depthOf(const Scene& scene, Ref ref) {
    if (ref.kind == Kind::Layer) return depthOfLayer(scene, ref.key);
    const scene::Image* image = scene.images.find(ref.key);
    const scene::Body* body = scene.bodies.find(image ? image->body : ref.kind == Kind::Shape ? ref.owner : ref.key);
    return depthOfLayer(scene, layerOf(scene, ref)) + (body ? body->z : 0) + (image ? image->z : 0);
}

void shiftDepth(Scene& scene, const Selection& records, double shift) {
    const auto move = [shift](auto& record) { record.z = tidy(record.z + shift); };
    for (const Ref ref : records) {
        if (ref.kind == Kind::Layer) scene.layers.update(ref.key, move);
        if (!hasLayer(ref.kind) || records.contains({Kind::Layer, layerOf(scene, ref)})) continue;
        const scene::Image* image = scene.images.find(ref.key);
        if (!image) {
            scene.bodies.update(ref.key, move);
        } else if (!records.contains({Kind::Body, image->body})) {
            scene.images.update(ref.key, move);
        }
    }
}

} // namespace topple
