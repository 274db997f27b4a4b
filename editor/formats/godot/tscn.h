#pragma once

#include "dialect.h"
#include "unique_names.h"

#include <topple/scene.h>

#include <deque>
#include <set>

namespace topple::godot {

/// Values as the file spells them.
std::string asReal(const std::string& digits);
std::string real(double number);
std::string stringOf(std::string_view text);
std::string listOf(const std::vector<std::string>& values);
/// One line of a node or resource.
std::string property(std::string_view key, std::string_view value);

struct Node {
    std::string name;
    std::string type;
    std::string parent; ///< Its parent's path; empty for the root.
    std::string path;   ///< From the root, which is ".".
    std::set<std::string> groups;
    std::string properties;
    UniqueNames children;

    void set(std::string_view key, std::string_view value) { properties += property(key, value); }
};

/// A scene file in the making. Nodes are written in the order that they are added, and keep their addresses.
class Tscn {
public:
    Tscn(const Dialect& dialect, const std::string& rootName);

    Node& root() { return nodes_.front(); }
    /// Its name is made legal, and unique among its siblings.
    Node& add(Node& parent, const std::string& name, std::string_view type);
    /// These two give a reference to it. Equal resources are written once.
    std::string resource(std::string_view type, const std::string& properties);
    std::string texture(const std::string& path);

    std::string call(std::string_view constructor, std::string_view arguments) const;
    std::string vector(Vec2 value) const;
    std::string points(const Ring& ring) const;
    std::string color(double red, double green, double blue, double alpha) const;
    /// The way from one node to another.
    static std::string pathBetween(const Node& from, const Node& to);
    void place(Node& node, Vec2 position, double rotation) const;

    std::string text() const;

private:
    std::string idOf(std::size_t number) const;

    const Dialect& dialect_;
    std::deque<Node> nodes_;
    std::map<std::string, std::string> textureIds_, resourceIds_;
    std::string textures_, resources_;
};

} // namespace topple::godot
