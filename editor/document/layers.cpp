#include "layers.h"

#include "joint_ends.h"

namespace topple {
namespace {

/// Whether the record's layer passes the test; for a joint, the layers of all its bodies.
bool inLayerThat(const Scene& scene, Ref ref, bool (*test)(const scene::Layer&)) {
    if (scene.layers.empty()) return false;
    if (const scene::Joint* joint = scene.joints.find(ref.key)) {
        bool any = false;
        for (const JointEnd& end : endsOf(*joint)) {
            if (!scene.bodies.find(end.body)) continue;
            if (!inLayerThat(scene, {Kind::Body, end.body}, test)) return false;
            any = true;
        }
        return any;
    }
    const scene::Layer* layer = scene.layers.find(layerOf(scene, ref));
    return layer != nullptr && test(*layer);
}

} // namespace

Key layerOf(const Scene& scene, Ref ref) {
    Key layer = Key::None;
    Key body = ref.kind == Kind::Shape ? ref.owner : ref.key;
    if (const scene::Image* image = scene.images.find(ref.key)) {
        layer = image->layer;
        body = image->body;
    }
    if (const scene::Body* found = scene.bodies.find(body)) layer = found->layer;
    return scene.layers.find(layer) ? layer : Key::None;
}

std::size_t layerRank(const Scene& scene, Key layer) {
    return scene.layers.find(layer) ? scene.layers.indexOf(layer) + 1 : 0;
}

bool isHidden(const Scene& scene, Ref ref) {
    return inLayerThat(scene, ref, [](const scene::Layer& layer) { return layer.hidden; });
}

bool isPickable(const Scene& scene, Ref ref) {
    return !inLayerThat(scene, ref, [](const scene::Layer& layer) { return layer.hidden || layer.locked; });
}

} // namespace topple
