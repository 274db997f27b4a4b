#include "notice.h"

#include "text.h"

namespace topple {

std::string Notice::name(const Scene& scene) const {
    if (const scene::Body* body = scene.bodies.find(subject.owner)) {
        const auto shape = std::ranges::find(body->shapes, subject.key, &scene::Shape::key);
        if (shape != body->shapes.end()) return scene::shapeName(*body, shape - body->shapes.begin());
    }
    return std::string(scene.idOf(subject.key));
}

std::string Notice::message(const Scene& scene) const {
    if (subject.kind == Kind::Space) return text;
    return std::string(scene::nameOf(subject.kind)) + " " + inQuotes(name(scene)) + ": " + text;
}

} // namespace topple
