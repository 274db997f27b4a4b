#pragma once

#include "records.h"

#include <array>

namespace topple {

/// Every id of a scene, with what has it.
class Names {
public:
    explicit Names(const Scene& scene) : maker_(scene) {
        for (const scene::Builtin& builtin : scene::builtins()) add(builtin.kind, std::string(builtin.id), builtin.key);
        scene::forEachList(scene, [&](std::string_view, Kind kind, const auto& list) {
            for (const auto& record : list) add(kind, record.id, record.key);
        });
        for (const scene::Body& body : scene.bodies)
            for (const scene::Shape& shape : body.shapes)
                if (!shape.id.empty()) add(Kind::Shape, shape.id, shape.key);
    }

    Key find(Kind kind, const std::string& id) const {
        const auto found = keys_.find({kind, id});
        return found == keys_.end() ? Key::None : found->second;
    }

    /// The id itself if it is free, or else one like it.
    std::string claim(Kind kind, std::string id) {
        const auto taken = [&](Kind rival) { return scene::shareIds(kind, rival) && keys_.contains({rival, id}); };
        while (std::ranges::any_of(std::array{kind, Kind::Compound, Kind::Body, Kind::Shape}, taken))
            id = maker_.next(id);
        add(kind, id, Key::None);
        return id;
    }

private:
    void add(Kind kind, const std::string& id, Key key) { keys_[{kind, id}] = key; }

    IdMaker maker_;
    std::map<std::pair<Kind, std::string>, Key> keys_;
};

} // namespace topple
