#pragma once

#include "fields.h"
#include "place_index.h"
#include "text.h"

#include <topple/level.h>

#include <fmt/core.h>

namespace topple {

/// The objects of one kind that a level placed, in the scene's order, found by key, id or handle.
template <class Handle, scene::Kind kind>
class PlacedTable {
public:
    struct Entry {
        scene::Key key;
        std::string id;
        Handle handle;
        bool owned;             ///< False for what is built in, or borrowed from another level.
        bool forgotten = false; ///< Then only its handle finds it.
    };

    void add(scene::Key key, std::string id, Handle handle, bool owned = true) {
        forget(key);
        byKey_.add(bitsOf(key), entries_.size());
        byId_.add(bitsOf(id), entries_.size());
        byHandle_.add(bitsOf(handle), entries_.size());
        entries_.push_back({key, std::move(id), handle, owned});
    }

    void rename(scene::Key key, const std::string& id) {
        const std::optional<std::size_t> place = placeOf(key);
        if (!place || entries_[*place].id == id) return;
        entries_[*place].id = id;
        byId_.add(bitsOf(id), *place);
    }

    /// Its handle goes on naming it, for the events that tell of its end.
    void forget(scene::Key key) {
        if (const std::optional<std::size_t> place = placeOf(key)) entries_[*place].forgotten = true;
    }

    bool owns(scene::Key key) const {
        const Entry* entry = entryAt(placeOf(key));
        return entry && entry->owned;
    }

    const std::vector<Entry>& entries() const { return entries_; }

    const Entry* find(std::string_view id) const {
        const auto matches = [&](std::size_t place) { return !entries_[place].forgotten && entries_[place].id == id; };
        return entryAt(byId_.find(bitsOf(id), matches));
    }

    const Entry* find(Handle handle) const {
        return entryAt(
            byHandle_.find(bitsOf(handle), [&](std::size_t place) { return entries_[place].handle == handle; }));
    }

    /// A null handle for an unknown key.
    Handle operator[](scene::Key key) const {
        const Entry* entry = entryAt(placeOf(key));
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
    static std::uint64_t bitsOf(scene::Key key) { return static_cast<std::uint32_t>(key); }
    static std::uint64_t bitsOf(std::string_view id) { return std::hash<std::string_view>()(id); }
    static std::uint64_t bitsOf(CbType type) { return type.index; }
    template <class Object>
    static std::uint64_t bitsOf(Id<Object> handle) {
        return std::uint64_t{handle.generation} << 32U | handle.index;
    }

    std::optional<std::size_t> placeOf(scene::Key key) const {
        const auto matches = [&](std::size_t place) {
            return !entries_[place].forgotten && entries_[place].key == key;
        };
        return byKey_.find(bitsOf(key), matches);
    }

    const Entry* entryAt(std::optional<std::size_t> place) const { return place ? &entries_[*place] : nullptr; }

    std::vector<Entry> entries_;
    PlaceIndex byKey_, byId_, byHandle_;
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
