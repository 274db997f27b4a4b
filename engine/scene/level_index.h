#pragma once

#include "fields.h"
#include "text.h"

#include <topple/level.h>

#include <fmt/core.h>

#include <unordered_map>

namespace topple {

/// The objects of one kind that a level placed, in the scene's order, found by key, id or handle.
template <class Handle, scene::Kind kind>
class PlacedTable {
public:
    struct Entry {
        scene::Key key;
        std::string id;
        Handle handle;
        bool owned; ///< False for what is built in, or borrowed from another level.
    };

    void add(scene::Key key, std::string id, Handle handle, bool owned = true) {
        byKey_.emplace(key, entries_.size());
        byId_.emplace(id, entries_.size());
        byIndex_.emplace(handle.index, entries_.size());
        entries_.push_back({key, std::move(id), handle, owned});
    }

    const std::vector<Entry>& entries() const { return entries_; }
    const Entry* find(std::string_view id) const { return lookUp(byId_, std::string(id)); }

    const Entry* find(Handle handle) const {
        const Entry* entry = lookUp(byIndex_, handle.index);
        return entry && entry->handle == handle ? entry : nullptr;
    }

    /// A null handle for an unknown key.
    Handle operator[](scene::Key key) const {
        const Entry* entry = lookUp(byKey_, key);
        return entry ? entry->handle : Handle();
    }

    const Entry& at(std::string_view id) const {
        if (const Entry* entry = find(id)) return *entry;
        throw Error(fmt::format("the level has no {} {}", scene::nameOf(kind), inQuotes(id)));
    }

    scene::Key keyOf(Handle handle) const {
        const Entry* entry = find(handle);
        return entry ? entry->key : scene::Key::None;
    }

    std::string idOf(Handle handle) const {
        const Entry* entry = find(handle);
        return entry ? entry->id : std::string();
    }

private:
    template <class By>
    const Entry* lookUp(const std::unordered_map<By, std::size_t>& places, const By& by) const {
        const auto found = places.find(by);
        return found == places.end() ? nullptr : &entries_[found->second];
    }

    std::vector<Entry> entries_;
    std::unordered_map<scene::Key, std::size_t> byKey_;
    std::unordered_map<std::string, std::size_t> byId_;
    std::unordered_map<std::uint32_t, std::size_t> byIndex_;
};

struct Level::Index {
    Scene scene;
    PlacedTable<CbType, scene::Kind::CbType> cbTypes;
    PlacedTable<GroupId, scene::Kind::Group> groups;
    PlacedTable<CompoundId, scene::Kind::Compound> compounds;
    PlacedTable<BodyId, scene::Kind::Body> bodies;
    PlacedTable<ShapeId, scene::Kind::Shape> shapes;
    PlacedTable<JointId, scene::Kind::Joint> joints;
    PlacedTable<ListenerId, scene::Kind::Listener> listeners;

    void removeFrom(Space& space) const;
};

/// What a scene's pre-listener answers.
PreHandler answerOf(const scene::Listener& listener);

} // namespace topple
