#include "codecs.h"
#include "image_paths.h"
#include "resource_text.h"
#include "scene_writer.h"
#include "text.h"

#include <fmt/core.h>

namespace topple {
namespace godot {
namespace {

constexpr int mostZIndex = 4096;

std::optional<std::filesystem::path> projectAround(const std::filesystem::path& file) {
    std::error_code ignored;
    for (auto folder = std::filesystem::absolute(file).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (std::filesystem::exists(folder / "project.godot", ignored)) return folder;
    }
    return std::nullopt;
}

std::string identifier(std::string name) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (char& letter : name)
        if (!isDigit(letter) && (letter < 'a' || letter > 'z') && (letter < 'A' || letter > 'Z')) letter = '_';
    return name.empty() || isDigit(name.front()) ? "_" + name : name;
}

} // namespace

SceneWriter::SceneWriter(ExportJob& job, const Dialect& dialect)
    : job_(job),
      scene_(job.scene()),
      dialect_(dialect),
      file_(dialect, toText(job.target().stem())),
      bits_(job, CollisionBits::Rule::Either),
      strata_(strataOf(job)),
      images_(imagesByBody(scene_)),
      project_(projectAround(job.target())) {}

std::string SceneWriter::write() && {
    job_.handles(Kind::Space, {"gravity", "linearDrag", "angularDrag", "stepRate", "sleep", "custom"});
    for (const Kind kind : {Kind::CbType, Kind::Compound, Kind::Layer, Kind::Image}) job_.handlesAll(kind);
    for (auto& [group, bodies] : ignoringGroups(job_)) ignoring_.push_back(std::move(bodies));
    addMetadata(file_.root(), {}, scene_.space.custom);
    addLayers();
    addImages(file_.root(), Key::None, {});
    addBodies();
    addJoints();
    addCompounds();
    addSetup();
    return file_.text();
}

Node& SceneWriter::add(Node& parent, Ref ref, const std::string& id, std::string_view type) {
    Node& node = file_.add(parent, id, type);
    if (node.name != id) job_.notice(ref, "its node is named " + inQuotes(node.name));
    return node;
}

std::string SceneWriter::valueOf(const scene::Property& property) const {
    const auto& value = property.value;
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value)) return asReal(fmt::format("{}", *number));
    if (const auto* text = std::get_if<std::string>(&value)) return stringOf(*text);
    if (const auto* vector = std::get_if<Vec2>(&value)) return file_.vector(*vector);
    if (const auto* key = std::get_if<Key>(&value)) return stringOf(scene_.idOf(*key));
    const auto color = std::get<scene::Color>(value);
    return file_.color(color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha / 255.0);
}

void SceneWriter::addMetadata(Node& node, Ref ref, const std::vector<scene::Property>& custom) {
    std::string entries;
    std::set<std::string> keys;
    for (const scene::Property& property : custom) {
        if (!dialect_.metadataKeys) {
            entries +=
                fmt::format("{}{}: {}", entries.empty() ? "" : ",\n", stringOf(property.name), valueOf(property));
            continue;
        }
        std::string key = identifier(property.name);
        while (!keys.insert(key).second) key += '_';
        if (key != property.name)
            job_.notice(ref, fmt::format("its property {} is named {}", inQuotes(property.name), inQuotes(key)));
        node.set("metadata/" + key, valueOf(property));
    }
    if (!entries.empty()) node.set("__meta__", "{\n" + entries + "\n}");
}

void SceneWriter::addLayers() {
    for (const scene::Layer& layer : scene_.layers) {
        const Ref ref{Kind::Layer, layer.key};
        Node& node = add(file_.root(), ref, layer.id, "Node2D");
        if (layer.hidden) node.set("visible", "false");
        addMetadata(node, ref, layer.custom);
        nodes_[layer.key] = &node;
    }
}

Node& SceneWriter::layerNode(Key layer) {
    return scene_.layers.find(layer) ? *nodes_.at(layer) : file_.root();
}

void SceneWriter::addImages(Node& parent, Key body, Vec2 origin) {
    for (const scene::Image* image : images_[body])
        addSprite(body == Key::None ? layerNode(image->layer) : parent, *image, origin);
}

void SceneWriter::addSprite(Node& parent, const scene::Image& image, Vec2 origin) {
    const Ref ref{Kind::Image, image.key};
    Node& node = add(parent, ref, image.id, dialect_.sprite);
    file_.place(node, image.position - origin, image.rotation);
    if (image.scale != Vec2{1, 1}) node.set("scale", file_.vector(image.scale));
    if (image.opacity != 1) node.set("modulate", file_.color(1, 1, 1, image.opacity));
    const int stratum = strata_.at(image.key);
    if (std::abs(stratum) > mostZIndex) job_.notice({}, "it has more depths than Godot has values of z_index");
    if (stratum != 0) node.set("z_index", std::to_string(std::clamp(stratum, -mostZIndex, mostZIndex)));
    // Godot refuses a whole scene for one texture that is missing.
    std::error_code ignored;
    const std::string path = texturePath(image);
    if (std::filesystem::is_regular_file(fileOf(image.path), ignored)) node.set("texture", file_.texture(path));
    addMetadata(node, ref, image.custom);
}

std::string SceneWriter::texturePath(const scene::Image& image) {
    const ExportJob::Picture& picture = job_.pictureOf(image);
    if (!project_) {
        job_.notice({}, "no project.godot is above the scene, so images have relative paths");
        return picture.path;
    }
    const std::string path = relativeImagePath(toText(picture.file), *project_ / "project.godot");
    if (!path.starts_with("../") && !fileOf(path).is_absolute()) return "res://" + path;
    job_.notice(
        {},
        "some images lie outside the Godot project, which cannot load them; tick Copy images, or give --copy-images");
    return picture.path;
}

void SceneWriter::addCompounds() {
    if (scene_.compounds.empty()) return;
    // Their bodies may be in different layers, so they cannot be those bodies' parents.
    Node& list = file_.add(file_.root(), "Compounds", "Node");
    std::map<Key, Node*> nodes;
    const auto nodeOf = [&](const auto& self, Key key) -> Node& {
        const scene::Compound* compound = scene_.compounds.find(key);
        if (!compound) return list;
        if (!nodes.contains(key)) {
            Node& node = add(self(self, compound->parent), {Kind::Compound, key}, compound->id, "Node");
            addMetadata(node, {Kind::Compound, key}, compound->custom);
            nodes[key] = &node;
        }
        return *nodes.at(key);
    };
    for (const scene::Compound& compound : scene_.compounds) nodeOf(nodeOf, compound.key);
    for (const scene::Body& body : scene_.bodies)
        for (auto* around = scene_.compounds.find(body.compound); around;
             around = scene_.compounds.find(around->parent))
            nodes_.at(body.key)->groups.insert("compound:" + around->id);
}

void SceneWriter::addSetup() {
    const SpaceDef& space = scene_.space.properties;
    Node& node = file_.add(file_.root(), "LevelSetup", "Node2D");
    node.set("script",
             file_.resource("GDScript", property("script/source", stringOf(resourceText(dialect_.setupScript)))));
    node.set("gravity", file_.vector(space.gravity));
    node.set("linear_damp", real(space.linearDrag));
    node.set("angular_damp", real(space.angularDrag));
    const double stepRate = std::max(1.0, std::round(scene_.space.stepRate));
    if (stepRate != scene_.space.stepRate) job_.notice({}, "the step rate is rounded to " + decimal(stepRate));
    node.set("steps_per_second", decimal(stepRate));

    std::vector<std::string> ignoring;
    for (const std::vector<Key>& bodies : ignoring_) {
        std::vector<std::string> paths;
        for (const Key body : bodies)
            if (nodes_.at(body)->type != "Area2D") paths.push_back(Tscn::pathBetween(node, *nodes_.at(body)));
        ignoring.push_back(listOf(paths));
    }
    node.set("ignoring", listOf(ignoring));

    std::vector<std::string> moving;
    for (const scene::Body& body : scene_.bodies) {
        if (body.type != BodyType::Kinematic || (body.velocity == Vec2() && body.angularVel == 0)) continue;
        moving.push_back(listOf(
            {Tscn::pathBetween(node, *nodes_.at(body.key)), file_.vector(body.velocity), real(body.angularVel)}));
    }
    node.set("moving", listOf(moving));
}

} // namespace godot

void writeGodot(ExportJob& job) {
    const bool third = job.settings().type == scene::ExportType::Godot3;
    job.write(godot::SceneWriter(job, third ? godot::godot3 : godot::godot4).write());
}

} // namespace topple
