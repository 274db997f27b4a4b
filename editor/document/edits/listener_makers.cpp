#include "listener_makers.h"

#include "listener_matches.h"
#include "records.h"

namespace topple {

Ref addListener(Scene& scene, CbEvent event) {
    const Ref ref = addRecord(scene, Kind::Listener, IdMaker(scene).next("listener"));
    scene.listeners.update(ref.key, [event](scene::Listener& listener) {
        listener.event = event;
        if (hearsOfPairs(listener)) return;
        listener.options1.include = {hearsOfJoints(listener) ? scene::builtin::anyConstraint : scene::builtin::anyBody};
    });
    return ref;
}

Ref addOneWayPlatform(Scene& scene, const Selection& platforms) {
    const Key tag = findOrAdd(scene, Kind::CbType, "PLATFORM");
    for (const Ref ref : platforms) {
        scene.bodies.update(ref.key, [tag](scene::Body& body) {
            if (std::ranges::count(body.cbTypes, tag) == 0) body.cbTypes.push_back(tag);
        });
    }
    for (const scene::Listener& listener : scene.listeners)
        if (listener.event == CbEvent::Pre && listener.oneWay && listener.options2.include == std::vector{tag})
            return {Kind::Listener, listener.key};
    const Ref ref = addListener(scene, CbEvent::Pre);
    scene.listeners.update(ref.key, [tag](scene::Listener& listener) {
        listener.options1.include = {scene::builtin::anyBody};
        listener.options2.include = {tag};
        listener.pure = true;
        listener.oneWay = Vec2{0, -1};
    });
    return ref;
}

} // namespace topple
