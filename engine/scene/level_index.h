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
        byKey_[key] = byId_[id] = byHandle_[bitsOf(handle)] = entries_.size();
        entries_.push_back({key, std::move(id), handle, owned});
    }

    void rename(scene::Key key, const std::string& id) {
        const auto place = byKey_.find(key);
        if (place == byKey_.end()) return;
        releaseId(place->second);
        byId_[entries_[place->second].id = id] = place->second;
    }

    /// Its handle goes on naming it, for the events that tell of its end.
    void forget(scene::Key key) {
        if (const auto place = byKey_.extract(key)) releaseId(place.mapped());
    }

    bool owns(scene::Key key) const {
        const Entry* entry = lookUp(byKey_, key);
        return entry && entry->owned;
    }

    const std::vector<Entry>& entries() const { return entries_; }
    const Entry* find(std::string_view id) const { return lookUp(byId_, std::string(id)); }

    const Entry* find(Handle handle) const { return lookUp(byHandle_, bitsOf(handle)); }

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
    static std::uint64_t bitsOf(CbType type) { return type.index; }
    template <class Object>
    static std::uint64_t bitsOf(Id<Object> handle) {
        return std::uint64_t{handle.generation} << 32U | handle.index;
    }

    void releaseId(std::size_t place) {
        const auto holder = byId_.find(entries_[place].id);
        if (holder != byId_.end() && holder->second == place) byId_.erase(holder);
    }

    template <class By>
    const Entry* lookUp(const std::unordered_map<By, std::size_t>& places, const By& by) const {
        const auto found = places.find(by);
        return found == places.end() ? nullptr : &entries_[found->second];
    }

    std::vector<Entry> entries_;
    std::unordered_map<scene::Key, std::size_t> byKey_;
    std::unordered_map<std::string, std::size_t> byId_;
    std::unordered_map<std::uint64_t, std::size_t> byHandle_;
};

struct Level::Index {
    Scene scene;
    Vec2 offset; ///< The Placement's.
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
