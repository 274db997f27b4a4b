#include "codecs.h"
#include "depth.h"
#include "flattening.h"
#include "layers.h"
#include "matter.h"
#include "resource_text.h"

namespace topple {
namespace phaser {
namespace {

using Layout = JsonWriter::Layout;

void writeValue(JsonWriter& json, const Scene& scene, const scene::Property& property) {
    const auto& value = property.value;
    if (const auto* flag = std::get_if<bool>(&value)) json.boolean(*flag);
    if (const auto* number = std::get_if<double>(&value)) json.number(*number);
    if (const auto* text = std::get_if<std::string>(&value)) json.string(*text);
    if (const auto* color = std::get_if<scene::Color>(&value)) json.string(scene::colorText(*color));
    if (const auto* vector = std::get_if<Vec2>(&value)) writePoint(json, *vector);
    if (const auto* key = std::get_if<Key>(&value)) json.string(scene.idOf(*key));
}

void writeProperties(JsonWriter& json, const Scene& scene, const std::vector<scene::Property>& custom) {
    json.key("properties").beginObject(Layout::Inline);
    for (const scene::Property& property : custom) writeValue(json.key(property.name), scene, property);
    json.end();
}

/// PhysicsEditor measures a body from the top left of its sprite, which lets Phaser line the two up by itself.
std::map<Key, Vec2> originsOf(ExportJob& job) {
    std::map<Key, Vec2> origins;
    for (const scene::Image& image : job.scene().images) {
        const Vec2 size = job.pictureOf(image).size;
        const Vec2 half{std::abs(size.x * image.scale.x) / 2, std::abs(size.y * image.scale.y) / 2};
        origins.try_emplace(image.body, half - image.position);
    }
    for (const scene::Body& body : job.scene().bodies) origins.try_emplace(body.key);
    return origins;
}

void writeBody(JsonWriter& json, const ExportJob& job, const scene::Body& body, Vec2 origin) {
    const Scene& scene = job.scene();
    const Mass mass = job.massOf(body);
    const bool isDynamic = body.type == BodyType::Dynamic;
    json.beginObject().key("id").string(body.id);
    json.key("type").string(scene::findField(body, "type")->choices[static_cast<std::size_t>(body.type)]);
    writePoint(json.key("position"), centreOf(job, body.key));
    json.key("angle").number(body.rotation);
    writePoint(json.key("centre"), origin + mass.center);
    writePoint(json.key("origin"), origin);
    if (body.type != BodyType::Static) {
        writePoint(json.key("velocity"), body.velocity);
        json.key("angularVelocity").number(body.angularVel);
    }
    if (isDynamic) {
        json.key("mass").number(mass.mass > 0 ? mass.mass : 1);
        if (body.allowRotation) json.key("inertia").number(mass.inertia);
        json.key("gravityScale").number(body.gravityScale).key("torque").number(body.torque);
        writePoint(json.key("force"), body.force);
    }
    if (body.layer != Key::None) json.key("layer").string(scene.idOf(body.layer));
    if (body.compound != Key::None) json.key("compound").string(scene.idOf(body.compound));
    std::set<std::string> tags = tagsOf(scene, body.cbTypes, body.compound);
    for (const scene::Shape& shape : body.shapes) tags.merge(tagsOf(scene, shape.cbTypes));
    writeLabels(json, scene, tags, body.custom);
    json.end();
}

void writeImages(JsonWriter& json, ExportJob& job) {
    const Scene& scene = job.scene();
    const std::map<Key, int> strata = strataOf(job);
    auto images = imagesByBody(scene);
    const auto writeThoseOf = [&](Key body, Vec2 centre) {
        for (const scene::Image* image : images[body]) {
            const Ref ref{Kind::Image, image->key};
            json.beginObject().key("id").string(image->id).key("file").string(job.pictureOf(*image).path);
            if (body != Key::None) json.key("body").string(scene.idOf(body));
            writePoint(json.key("position"), image->position - centre);
            writePoint(json.key("scale"), image->scale);
            json.key("angle").number(image->rotation).key("alpha").number(image->opacity);
            json.key("depth").integer(strata.at(image->key)).key("z").number(depthOf(scene, ref));
            json.key("visible").boolean(!isHidden(scene, ref));
            writeProperties(json, scene, image->custom);
            json.end();
        }
    };
    json.key("images").beginArray();
    writeThoseOf(Key::None, {});
    for (const scene::Body& body : scene.bodies) writeThoseOf(body.key, job.massOf(body).center);
    json.end();
}

void writeLayersAndCompounds(JsonWriter& json, const Scene& scene) {
    json.key("layers").beginArray();
    for (const scene::Layer& layer : scene.layers) {
        writeProperties(json.beginObject(Layout::Inline).key("id").string(layer.id), scene, layer.custom);
        json.end();
    }
    json.end().key("compounds").beginArray();
    for (const scene::Compound& compound : scene.compounds) {
        json.beginObject(Layout::Inline).key("id").string(compound.id);
        if (compound.parent != Key::None) json.key("parent").string(scene.idOf(compound.parent));
        writeLabels(json, scene, tagsOf(scene, compound.cbTypes), compound.custom);
        json.end();
    }
    json.end();
}

std::string levelText(ExportJob& job, const std::map<Key, Vec2>& origins) {
    const Scene& scene = job.scene();
    const SpaceDef& space = scene.space.properties;
    job.handles(Kind::Space, {"gravity", "linearDrag", "angularDrag", "custom"});
    job.handles(Kind::Body, {"type", "position", "rotation", "velocity", "angularVel", "force", "torque",
                             "allowMovement", "allowRotation", "disableCCD", "gravityScale", "mass", "inertia",
                             "compound", "group", "cbTypes", "layer", "z", "custom"});
    for (const Kind kind : {Kind::CbType, Kind::Compound, Kind::Layer, Kind::Image}) job.handlesAll(kind);
    const auto turns = [](const scene::Body& body) { return body.type == BodyType::Dynamic && body.allowRotation; };
    if (std::ranges::any_of(scene.bodies, turns))
        job.notice({}, "bodies have four times their inertia, as all in Matter do");
    if (space.angularDrag != space.linearDrag) job.notice({}, "the linear drag slows spin too, as Matter has one drag");

    JsonWriter json;
    json.beginObject().key("format").string(levelFormat);
    writePoint(json.key("gravity"), space.gravity);
    json.key("constraintIterations").integer(constraintIterations);
    writeProperties(json, scene, scene.space.custom);
    json.key("bodies").beginArray();
    for (const scene::Body& body : scene.bodies) writeBody(json, job, body, origins.at(body.key));
    json.end();
    writeJoints(json, job);
    writeImages(json, job);
    writeLayersAndCompounds(json, scene);
    return json.finish();
}

} // namespace

void writePoint(JsonWriter& json, Vec2 point) {
    json.beginObject(Layout::Inline).key("x").number(point.x).key("y").number(point.y).end();
}

void writeLabels(JsonWriter& json, const Scene& scene, const std::set<std::string>& tags,
                 const std::vector<scene::Property>& custom) {
    json.key("tags").beginArray(Layout::Inline);
    for (const std::string& tag : tags) json.string(tag);
    writeProperties(json.end(), scene, custom);
}

} // namespace phaser

void writePhaser(ExportJob& job) {
    const std::map<Key, Vec2> origins = phaser::originsOf(job);
    job.write(phaser::shapesText(job, origins));
    job.writeBeside(phaser::levelFileName(job.target()), phaser::levelText(job, origins));
    job.writeBeside("topple-loader.js", resourceText(":/formats/phaser/topple-loader.js"));
}

} // namespace topple
