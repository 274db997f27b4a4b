#include "codecs.h"
#include "figure.h"
#include "files.h"
#include "image_file.h"
#include "image_paths.h"
#include "matter.h"
#include "physics_editor_shapes.h"

namespace topple {
namespace phaser {
namespace {

constexpr double gap = 32; ///< px between bodies that are laid side by side.

/// Makes `origin` the body's origin, and leaves its position alone.
void measureFrom(scene::Body& body, Vec2 origin) {
    for (scene::Shape& shape : body.shapes) shape = shifted(shape, -origin);
}

/// The engine refuses a dynamic body that weighs nothing.
void keepPlayable(ImportJob& job, scene::Body& body) {
    const auto weighs = [&](const scene::Shape& shape) { return job.scene().material(shape.material).density > 0; };
    if (body.type != BodyType::Dynamic || body.mass || std::ranges::any_of(body.shapes, weighs)) return;
    body.type = BodyType::Static;
    job.notice({}, "bodies that weigh nothing are made static");
}

struct Art {
    std::string path;
    Vec2 size;
};

/// The image of that name in the file's own folder.
std::optional<Art> artNamed(ImportJob& job, const std::string& name) {
    if (name.find_first_of(std::string_view("/\\:\0", 4)) != std::string::npos) return std::nullopt;
    for (const char* ending : {".png", ".webp", ".jpg", ".jpeg", ""}) {
        const std::string path = ImportJob::pathFrom(job.file(), name + ending);
        if (std::error_code ignored; !std::filesystem::is_regular_file(fileOf(path), ignored)) continue;
        try {
            return Art{path, imageSize(fileOf(path))};
        } catch (const Error& error) {
            job.notice({}, "cannot read " + inQuotes(name + ending) + ": " + error.what());
        }
    }
    return std::nullopt;
}

/// In a row from the origin, each measured from its own middle.
void layOut(ImportJob& job, std::vector<scene::Body> bodies) {
    double left = 0;
    for (scene::Body& body : bodies) {
        const std::string name = body.id;
        const std::optional<Art> art = artNamed(job, name);
        Aabb around;
        for (const scene::Shape& shape : body.shapes) around.include(Figure::of(shape).bounds({}));
        if (art) around.include(Aabb{{}, art->size});
        if (around.empty()) around.include(Vec2());
        measureFrom(body, around.center());
        body.position = Vec2{left, 0} + around.size() / 2;
        left += around.size().x + gap;
        keepPlayable(job, body);
        const Key key = job.add(std::move(body), name).key;
        if (!art) continue;
        job.add(scene::Image{.id = name, .path = art->path, .body = key, .position = art->size / 2 - around.center()},
                name + " art");
    }
}

/// Reads the level's file that our own export writes.
class Placements {
public:
    Placements(ImportJob& job, JsonValue level) : job_(job), level_(level) {
        job.scene().space.properties.gravity = pointOf(required(level, "gravity"));
        for (const JsonValue body : required(level, "bodies").items())
            places_.emplace(required(body, "id").asString(), body);
        job.notice({},
                   "the level's file gives places, images and tags; its joints, layers and properties are left out");
    }

    /// Adds the bodies that it places, and gives back the others.
    std::vector<scene::Body> place(std::vector<scene::Body> bodies) {
        std::vector<scene::Body> others;
        for (scene::Body& body : bodies) {
            if (const auto found = places_.find(body.id); found != places_.end()) {
                addBody(std::move(body), found->second);
            } else {
                others.push_back(std::move(body));
            }
        }
        for (const JsonValue image : required(level_, "images").items()) addImage(image);
        return others;
    }

private:
    struct Placed {
        Key key{};
        Vec2 centre; ///< From its origin.
    };

    void addBody(scene::Body body, JsonValue place) {
        const Vec2 origin = pointOf(required(place, "origin"));
        const Vec2 centre = pointOf(required(place, "centre")) - origin;
        measureFrom(body, origin);
        body.rotation = numberOr(place, "angle", 0);
        body.position = pointOf(required(place, "position")) - rotate(centre, body.rotation);
        if (required(place, "type").asString() == "kinematic") body.type = BodyType::Kinematic;
        if (const auto velocity = place.find("velocity")) body.velocity = pointOf(*velocity);
        if (const auto force = place.find("force")) body.force = pointOf(*force);
        body.angularVel = numberOr(place, "angularVelocity", 0);
        body.torque = numberOr(place, "torque", 0);
        body.gravityScale = numberOr(place, "gravityScale", 1);
        if (const auto mass = place.find("mass")) {
            body.mass = mass->asNumber();
            if (const auto inertia = place.find("inertia")) body.inertia = inertia->asNumber();
            body.allowRotation = body.inertia.has_value();
        }
        for (const JsonValue tag : required(place, "tags").items()) body.cbTypes.push_back(job_.cbType(tag.asString()));
        keepPlayable(job_, body);
        const std::string name = body.id;
        placed_[name] = {job_.add(std::move(body), name).key, centre};
    }

    void addImage(JsonValue image) {
        const std::string id = required(image, "id").asString();
        const auto body = image.find("body");
        const auto found = body ? placed_.find(body->asString()) : placed_.end();
        if (body && found == placed_.end())
            return job_.notice({}, "the image " + inQuotes(id) + " has lost its body, and is left out");
        const Placed owner = body ? found->second : Placed();
        job_.add(scene::Image{.id = id,
                              .path = ImportJob::pathFrom(job_.file(), required(image, "file").asString()),
                              .body = owner.key,
                              .position = pointOf(required(image, "position")) + owner.centre,
                              .rotation = numberOr(image, "angle", 0),
                              .scale = pointOf(required(image, "scale")),
                              .opacity = numberOr(image, "alpha", 1),
                              .z = numberOr(image, "z", 0)},
                 id + " art");
    }

    ImportJob& job_;
    JsonValue level_;
    std::map<std::string, JsonValue> places_;
    std::map<std::string, Placed> placed_;
};

/// Gives back the bodies that no file of ours beside this one places.
std::vector<scene::Body> placeFromLevelFile(ImportJob& job, std::vector<scene::Body> bodies) {
    const std::string name = levelFileName(job.file());
    const std::filesystem::path file = job.file().parent_path() / fileOf(name);
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return bodies;
    try {
        const JsonDocument document(readFile(file));
        const JsonValue level = document.root();
        const auto format = level.type() == JsonType::Object ? level.find("format") : std::nullopt;
        if (!format || format->type() != JsonType::String || format->asString() != levelFormat) return bodies;
        return Placements(job, level).place(std::move(bodies));
    } catch (const Error& error) {
        throw Error(name + ": " + error.what());
    }
}

} // namespace
} // namespace phaser

void readPhysicsEditor(ImportJob& job) {
    const JsonDocument document(readFile(job.file()));
    phaser::EntryReader reader(job);
    std::vector<scene::Body> bodies;
    std::vector<JsonMember> entries = document.root().members();
    std::ranges::sort(entries, {}, &JsonMember::key); // The order of keys means nothing in JSON.
    for (const JsonMember& entry : entries)
        if (auto body = reader.read(entry.key, entry.value)) bodies.push_back(std::move(*body));
    if (bodies.empty()) throw Error("it holds no bodies");
    phaser::layOut(job, phaser::placeFromLevelFile(job, std::move(bodies)));
}

} // namespace topple
