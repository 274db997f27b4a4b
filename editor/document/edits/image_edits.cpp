#include "image_edits.h"

#include "edits.h"
#include "image_paths.h"
#include "joint_ends.h"
#include "layers.h"
#include "records.h"
#include "text.h"
#include "vertices.h"

#include <topple/error.h>

namespace topple {
namespace {

/// The file's name, unless that with a number after it could not be an id.
std::string stemFor(const std::string& path) {
    const std::string stem = toText(fileOf(path).stem());
    const bool allDigits = stem.find_first_not_of("0123456789") == std::string::npos;
    return allDigits || !scene::checkId(Kind::Image, stem + "-art1000000").empty() ? "image" : stem;
}

Key addBodyUnder(Scene& scene, const scene::Image& image) {
    const Key key = scene.newKey();
    scene::Body body{.key = key, .position = image.position, .rotation = image.rotation};
    body.id = IdMaker(scene).next(stemFor(image.path));
    body.layer = image.layer;
    scene.bodies.set(std::move(body));
    attachImage(scene, image.key, key);
    return key;
}

} // namespace

Transform frameOf(const scene::Image& image) {
    return Transform::pose(image.position, image.rotation) * Transform::scaling(image.scale.x, image.scale.y);
}

Ref addImage(Scene& scene, const std::string& path, Vec2 position) {
    scene::Image image{.key = scene.newKey(), .id = IdMaker(scene).next(stemFor(path) + "-art"), .path = path};
    image.position = tidy(position);
    const Ref added{Kind::Image, image.key};
    scene.images.set(std::move(image));
    return added;
}

void attachImage(Scene& scene, Key key, Key body) {
    scene.images.update(key, [&](scene::Image& image) {
        if (image.body == body) return;
        image.position = tidy(poseOf(scene, body).inverse().point(poseOf(scene, image.body).point(image.position)));
        image.rotation += rotationOf(scene, image.body) - rotationOf(scene, body);
        image.layer = body == Key::None ? layerOf(scene, {Kind::Image, key}) : Key::None;
        image.body = body;
    });
}

void relinkImage(Scene& scene, Key key, const std::string& path) {
    const auto images = scene.images;
    const scene::Image* chosen = images.find(key);
    for (const scene::Image& image : images)
        if (chosen && image.path == chosen->path)
            scene.images.update(image.key, [&](scene::Image& relinked) { relinked.path = path; });
}

Ref giveTracedShapes(Scene& scene, Key key, const std::vector<scene::Shape>& shapes) {
    if (!scene.images.find(key)) throw Error("the image is no longer in the level");
    const scene::Image image = *scene.images.find(key);
    const Key owner = scene.bodies.find(image.body) ? image.body : addBodyUnder(scene, image);

    // A sensor on a solid body, such as a hero's feet, is no part of its outline.
    std::vector<scene::Shape> old = scene.bodies.find(owner)->shapes;
    if (!std::ranges::all_of(old, &scene::Shape::sensor))
        std::erase_if(old, [](const scene::Shape& shape) { return shape.sensor; });

    scene.bodies.update(owner, [&](scene::Body& body) {
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            if (i >= old.size()) {
                body.shapes.push_back(old.empty() ? scene::Shape{} : old.front());
                body.shapes.back().key = scene.newKey();
                body.shapes.back().id.clear();
            }
            Region rings{*shapes[i].outline};
            rings.insert(rings.end(), shapes[i].holes->begin(), shapes[i].holes->end());
            scene::Shape& shape =
                i < old.size() ? *std::ranges::find(body.shapes, old[i].key, &scene::Shape::key) : body.shapes.back();
            setOutline(shape, std::move(rings));
            shape.points = {};
            shape.closed = false;
        }
    });
    std::vector<Ref> spare;
    for (std::size_t i = shapes.size(); i < old.size(); ++i) spare.push_back({Kind::Shape, old[i].key, owner});
    if (!spare.empty()) eraseRecords(scene, Selection(std::move(spare)));
    return {Kind::Body, owner};
}

} // namespace topple
