#include "notice.h"

#include "text.h"

namespace topple {

std::string Notice::message(const Scene& scene) const {
    if (subject.kind == Kind::Space) return text;
    std::string id(scene.idOf(subject.key));
    if (const scene::Body* body = scene.bodies.find(subject.owner)) {
        const auto shape = std::ranges::find(body->shapes, subject.key, &scene::Shape::key);
        if (shape != body->shapes.end()) id = scene::shapeName(*body, shape - body->shapes.begin());
    }
    return std::string(scene::nameOf(subject.kind)) + " " + inQuotes(id) + ": " + text;
}

} // namespace topple
