#pragma once

#include "outline.h"

#include <unordered_map>

namespace topple {

/// Layers, topmost first; in them compounds, bodies and backdrops; in bodies their shapes and art. A compound is
/// in the layer of its first body. Joints are in their compound, or else under a heading of their own.
class LevelOutline : public Outline {
public:
    std::optional<Ref> parentOf(Ref ref) const override;
    std::size_t childCount(Ref ref) const override;
    /// How many compounds follow this one as their prefab.
    std::size_t instancesOf(Key compound) const;

private:
    /// For the key of each parent, its children of one kind in the scene's order.
    using Members = std::unordered_map<Key, std::vector<Key>>;

    bool follow(const Scene* before) override;
    void addChildren(Ref parent, int depth) override;

    template <class Record>
    bool followList(Kind kind, scene::List<Record> Scene::* list, const Scene* before, Members& members);
    /// The key that a body, joint or image is kept under; unset if the search leaves it out.
    std::optional<Key> placeOf(Ref ref) const;
    void listCompounds();
    std::optional<Key> firstLayerIn(Key compound) const;
    bool isShown(Key compound) const;

    Members compounds_, bodies_, joints_, images_;
    std::unordered_map<Key, Key> places_; ///< Where in those each record is.
    std::unordered_map<Key, std::size_t> instances_;
    bool compoundsStale_ = false;
};

} // namespace topple
