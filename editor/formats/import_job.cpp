#include "import_job.h"

#include "binary_format.h"
#include "image_paths.h"
#include "scene_limits.h"
#include "text.h"
#include "transform.h"

#include <fmt/core.h>

namespace topple {
namespace {

/// As near to the name as an id or a file's name can be.
std::string legal(std::string name, std::string_view forbidden, std::size_t mostBytes) {
    name.resize(std::min(name.size(), mostBytes));
    name.resize(std::min(name.size(), findBadUtf8(name)));
    for (char& letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || code == 0x7F || forbidden.find(letter) != std::string_view::npos) letter = '_';
    }
    return name;
}

template <class Record>
void requireFit(Kind kind, const std::string& id, const Record& record) {
    if (const std::string fault = faultIn(record); !fault.empty())
        throw Error(fmt::format("{} {}: {}", scene::nameOf(kind), inQuotes(id), fault));
}

} // namespace

ImportJob::ImportJob(scene::Import settings, std::filesystem::path artFolder)
    : settings_(std::move(settings)), artFolder_(std::move(artFolder)) {
    for (const scene::Builtin& builtin : scene::builtins()) ids_[builtin.kind].claim(std::string(builtin.id));
}

std::filesystem::path ImportJob::file() const {
    return fileOf(settings_.path);
}

std::string ImportJob::idFor(Ref ref, const std::string& wanted) {
    const std::string fit = wanted.empty() ? std::string(scene::nameOf(ref.kind)) : legal(wanted, "/", 1000);
    if (!wanted.empty() && fit != wanted)
        notice(ref, fmt::format("it was named {}, which no id can be", inQuotes(wanted)));
    return ids_[scene::shareIds(ref.kind, Kind::Body) ? Kind::Body : ref.kind].claim(fit);
}

template <class Record>
Ref ImportJob::enlist(scene::List<Record>& list, Kind kind, Record record, const std::string& part) {
    if (list.size() == scene::limits::records)
        throw Error(fmt::format("it has over {} of one kind of object, which is the limit", scene::limits::records));
    const Ref ref{kind, record.key = scene().newKey()};
    record.id = idFor(ref, record.id);
    requireFit(kind, record.id, record);
    if constexpr (std::is_same_v<Record, scene::Body>) {
        for (scene::Shape& shape : record.shapes) {
            shape.key = scene().newKey();
            if (!shape.id.empty()) shape.id = idFor({Kind::Shape, shape.key, ref.key}, shape.id);
            requireFit(kind, record.id, shape);
        }
    }
    if (!part.empty()) result_.parts[ref.key] = parts_.claim(legal(part, "", 1000));
    list.set(std::move(record));
    return ref;
}

Ref ImportJob::add(scene::Body body, const std::string& part) {
    return enlist(scene().bodies, Kind::Body, std::move(body), part.empty() ? "body" : part);
}

Ref ImportJob::add(scene::Joint joint, const std::string& part) {
    return enlist(scene().joints, Kind::Joint, std::move(joint), part.empty() ? "joint" : part);
}

Ref ImportJob::add(scene::Image image, const std::string& part) {
    return enlist(scene().images, Kind::Image, std::move(image), part.empty() ? "image" : part);
}

Ref ImportJob::add(scene::Compound compound, const std::string& part) {
    return enlist(scene().compounds, Kind::Compound, std::move(compound), part.empty() ? "compound" : part);
}

Ref ImportJob::add(scene::Layer layer) {
    return enlist(scene().layers, Kind::Layer, std::move(layer), {});
}

Ref ImportJob::add(scene::Group group) {
    return enlist(scene().groups, Kind::Group, std::move(group), {});
}

Key ImportJob::material(const Material& values, const std::string& name, std::optional<scene::Color> color) {
    if (values == Material() && !color) return scene::builtin::defaultMaterial;
    const scene::Material record{.id = name, .properties = values, .color = color};
    requireFit(Kind::Material, name, record);
    std::vector<double> traits{values.elasticity, values.dynamicFriction, values.staticFriction, values.rollingFriction,
                               values.density};
    if (color)
        traits.insert(traits.end(), {1.0 * color->red, 1.0 * color->green, 1.0 * color->blue, 1.0 * color->alpha});
    Key& key = materials_[traits];
    if (key == Key::None) key = enlist(scene().materials, Kind::Material, record, {}).key;
    return key;
}

Key ImportJob::filter(const Filter& values, const std::string& name) {
    if (values == Filter()) return Key::None;
    Key& key = filters_[{values.collisionGroup, values.collisionMask, values.sensorGroup, values.sensorMask,
                         values.fluidGroup, values.fluidMask}];
    if (key == Key::None) key = enlist(scene().filters, Kind::Filter, {.id = name, .properties = values}, {}).key;
    return key;
}

Key ImportJob::cbType(const std::string& name) {
    Key& key = cbTypes_[name];
    if (key == Key::None) key = enlist(scene().cbTypes, Kind::CbType, {.id = name}, {}).key;
    return key;
}

Key ImportJob::ignoringGroup(std::int64_t number) {
    Key& key = ignoringGroups_[number];
    if (key == Key::None) key = add(scene::Group{.id = fmt::format("group{}", number), .ignore = true}).key;
    return key;
}

std::string ImportJob::pathFrom(const std::filesystem::path& from, const std::string& path) {
    std::string withSlashes = path;
    std::ranges::replace(withSlashes, '\\', '/');
    return absoluteImagePath(withSlashes, from);
}

std::string ImportJob::addArt(const std::string& name, std::string bytes) {
    const std::filesystem::path wanted = fileOf(legal(name, R"(/\:*?"<>|)", 200));
    // Named by its content, so that a version of the level which undo brings back still finds its own.
    const std::string unique =
        fmt::format("{}-{:08x}{}", toText(wanted.stem()), scene::crc32(bytes), toText(wanted.extension()));
    result_.art.push_back({artFolder_ / fileOf(unique), std::move(bytes)});
    return absoluteImagePath(toText(result_.art.back().path), {});
}

void ImportJob::notice(Ref subject, std::string text) {
    result_.notices.push_back({subject, std::move(text)});
}

Imported ImportJob::finish() && {
    if (settings_.type != scene::ImportType::Rube && settings_.scale != 1) {
        std::vector<Ref> all;
        forEachPlacedList([&](auto list, Kind kind) {
            for (const auto& record : scene().*list) all.push_back({kind, record.key});
        });
        transform(scene(), {Selection(std::move(all))}, Motion::scaling({}, {settings_.scale, settings_.scale}));
    }
    return std::move(result_);
}

} // namespace topple
