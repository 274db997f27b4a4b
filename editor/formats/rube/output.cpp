#include "output.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace topple::rube {
namespace {

/// The double that prints as the nearest float does: 0.1, and not 0.10000000149.
double asSingle(double value) {
    constexpr double most = std::numeric_limits<float>::max() / 2;
    std::array<char, 32> digits{};
    const auto single = static_cast<float>(std::clamp(value, -most, most));
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), single).ptr;
    std::from_chars(digits.data(), end, value);
    return value == 0 ? 0 : value;
}

struct PropertyWriter {
    Output& out;
    const Scene& scene;

    void operator()(bool value) const { out.flag("bool", value); }
    void operator()(double value) const { out.number("float", value); }
    void operator()(const std::string& value) const { out.text("string", value); }
    void operator()(Vec2 value) const { out.vector("vec2", value); }
    void operator()(Key value) const { out.text("string", scene.idOf(value)); }
    void operator()(scene::Color value) const {
        out.json.key("color").beginArray();
        out.json.integer(value.red).integer(value.green).integer(value.blue).integer(value.alpha).end();
    }
};

} // namespace

void Output::number(std::string_view key, double value) {
    json.key(key).number(asSingle(value));
}

void Output::numbers(std::string_view key, const std::vector<double>& values) {
    json.key(key).beginArray(JsonWriter::Layout::Inline);
    for (const double value : values) json.number(asSingle(value));
    json.end();
}

void Output::vector(std::string_view key, Vec2 value) {
    json.key(key).beginObject(JsonWriter::Layout::Inline);
    number("x", value.x);
    number("y", value.y);
    json.end();
}

void Output::vertices(std::string_view key, const Ring& points) {
    std::vector<double> xs, ys;
    for (const Vec2 point : points) xs.push_back(point.x), ys.push_back(point.y);
    json.key(key).beginObject(JsonWriter::Layout::Inline);
    numbers("x", xs);
    numbers("y", ys);
    json.end();
}

void Output::properties(std::vector<scene::Property> custom, const std::vector<Key>& cbTypes) {
    std::string tags;
    for (const Key tag : cbTypes) tags.append(tags.empty() ? "" : ",").append(scene_.idOf(tag));
    if (!tags.empty()) custom.push_back({std::string(tagsProperty), tags});
    if (custom.empty()) return;
    json.key("customProperties").beginArray();
    for (const scene::Property& property : custom) {
        json.beginObject(JsonWriter::Layout::Inline);
        text("name", property.name);
        std::visit(PropertyWriter{*this, scene_}, property.value);
        json.end();
    }
    json.end();
}

void Output::path(Key compound) {
    std::string names;
    for (const auto* within = scene_.compounds.find(compound); within; within = scene_.compounds.find(within->parent))
        names.insert(0, names.empty() ? within->id : within->id + "/");
    if (!names.empty()) text("path", names);
}

Frames::Frames(ExportJob& job) : units{job.settings().pixelsPerMetre} {
    // Box2D is given the inertia about the origin, and takes m c² from it in single precision.
    constexpr double leastShareLeft = 1e-4;
    for (const scene::Body& body : job.scene().bodies) {
        const Mass mass = job.massOf(body);
        if (!body.allowRotation || mass.inertia >= leastShareLeft * mass.mass * dot(mass.center, mass.center)) continue;
        moved_[body.key] = mass.center;
        job.notice({Kind::Body, body.key},
                   "its origin is moved to its centre of mass, as Box2D would lose its inertia so far away");
    }
}

Vec2 Frames::originOf(Key body) const {
    const auto moved = moved_.find(body);
    return moved == moved_.end() ? Vec2() : moved->second;
}

} // namespace topple::rube
