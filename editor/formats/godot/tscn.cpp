#include "tscn.h"

#include "export_job.h"

#include <fmt/core.h>

namespace topple::godot {
namespace {

std::string legalName(std::string name) {
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view(R"(.:@/"%\)").find(letter) != std::string_view::npos; }, '_');
    return name.empty() ? "_" : name;
}

} // namespace

std::string asReal(const std::string& digits) {
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string real(double number) {
    return asReal(decimal(number));
}

std::string stringOf(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') out += '\\';
        const bool isControl = static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t';
        out += isControl ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return out + '"';
}

std::string listOf(const std::vector<std::string>& values) {
    std::string text;
    for (const std::string& value : values) text += (text.empty() ? "" : ", ") + value;
    return "[" + text + "]";
}

std::string property(std::string_view key, std::string_view value) {
    return fmt::format("{} = {}\n", key, value);
}

Tscn::Tscn(const Dialect& dialect, const std::string& rootName) : dialect_(dialect) {
    nodes_.push_back({.name = legalName(rootName), .type = "Node2D", .path = "."});
}

Node& Tscn::add(Node& parent, const std::string& name, std::string_view type) {
    const std::string unique = parent.children.claim(legalName(name));
    nodes_.push_back({.name = unique,
                      .type = std::string(type),
                      .parent = parent.path,
                      .path = parent.path == "." ? unique : parent.path + "/" + unique});
    return nodes_.back();
}

std::string Tscn::idOf(std::size_t number) const {
    return dialect_.textIds ? stringOf(std::to_string(number)) : std::to_string(number);
}

std::string Tscn::resource(std::string_view type, const std::string& properties) {
    const auto [entry, isNew] = resourceIds_.try_emplace(std::string(type) + properties, idOf(resourceIds_.size() + 1));
    if (isNew) resources_ += fmt::format("\n[sub_resource type=\"{}\" id={}]\n{}", type, entry->second, properties);
    return call("SubResource", entry->second);
}

std::string Tscn::texture(const std::string& path) {
    const auto [entry, isNew] = textureIds_.try_emplace(path, idOf(textureIds_.size() + 1));
    if (isNew) {
        textures_ +=
            fmt::format("[ext_resource type=\"{}\" path={} id={}]\n", dialect_.texture, stringOf(path), entry->second);
    }
    return call("ExtResource", entry->second);
}

std::string Tscn::call(std::string_view constructor, std::string_view arguments) const {
    return fmt::format("{0}({1}{2}{1})", constructor, dialect_.padding, arguments);
}

std::string Tscn::vector(Vec2 value) const {
    return call("Vector2", decimal(value.x) + ", " + decimal(value.y));
}

std::string Tscn::points(const Ring& ring) const {
    std::string numbers;
    for (const Vec2 point : ring) numbers += (numbers.empty() ? "" : ", ") + decimal(point.x) + ", " + decimal(point.y);
    return call(dialect_.pointList, numbers);
}

std::string Tscn::color(double red, double green, double blue, double alpha) const {
    return call("Color", fmt::format("{}, {}, {}, {}", decimal(red), decimal(green), decimal(blue), decimal(alpha)));
}

std::string Tscn::pathBetween(const Node& from, const Node& to) {
    std::string path = "../";
    for (auto levels = std::ranges::count(from.path, '/'); levels > 0; --levels) path += "../";
    return "NodePath(" + stringOf(path + to.path) + ")";
}

void Tscn::place(Node& node, Vec2 position, double rotation) const {
    if (position != Vec2()) node.set("position", vector(position));
    if (rotation != 0) node.set("rotation", real(rotation));
}

std::string Tscn::text() const {
    std::string text = fmt::format("[gd_scene load_steps={} format={}]\n", textureIds_.size() + resourceIds_.size() + 1,
                                   dialect_.format);
    if (!textures_.empty()) text += "\n" + textures_;
    text += resources_;
    for (const Node& node : nodes_) {
        text += fmt::format("\n[node name={} type=\"{}\"", stringOf(node.name), node.type);
        if (!node.parent.empty()) text += " parent=" + stringOf(node.parent);
        std::vector<std::string> groups;
        groups.reserve(node.groups.size());
        for (const std::string& group : node.groups) groups.push_back(stringOf(group));
        if (!groups.empty()) text += " groups=" + listOf(groups);
        text += "]\n" + node.properties;
    }
    return text;
}

} // namespace topple::godot
