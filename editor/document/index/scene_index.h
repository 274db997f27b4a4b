#pragma once

#include "figure.h"
#include "image_index.h"
#include "spatial_grid.h"

#include <set>
#include <unordered_map>

namespace topple {

/// What is derived from a scene and dear to work out: each shape's Figure, and where everything is.
class SceneIndex {
public:
    struct BodyEntry {
        const scene::Body* body = nullptr;
        std::vector<Figure> figures; ///< One for each of its shapes.
        Aabb bounds;                 ///< In the world. A body without shapes has its origin's.
        double reach = 0;            ///< Pixels from its origin within which all of it lies.
    };

    /// Catches up with `scene`, at a cost that follows the difference from the last one.
    void update(const Scene& scene);

    const Scene& scene() const { return scene_; }
    const ImageIndex& images() const { return images_; }
    ImageIndex& images() { return images_; }
    /// Null if there is no such body.
    const BodyEntry* find(Key body) const;
    /// The joints that hold a body.
    std::vector<Key> jointsOf(Key body) const;

    // These three pass over what is hidden or locked.
    /// The bodies within `tolerance` pixels of a point: those that hold it first, and then the topmost first.
    std::vector<Key> bodiesAt(Vec2 point, double tolerance) const;
    /// The joints whose glyph is within twice `tolerance` of a point, then the bodies and images from the top.
    std::vector<Ref> pick(Vec2 point, double tolerance) const;
    /// The bodies that touch a box, and the joints and backdrops that lie wholly in it.
    std::vector<Ref> within(const Aabb& area) const;

    /// The images and bodies whose bounds overlap a box.
    std::vector<Ref> overlapping(const Aabb& area) const;
    Aabb bounds(const Selection& selection) const;
    /// Of every body, joint and image.
    Aabb bounds() const;
    /// Of what is at depth 0, or of all if nothing is. Scenery at other depths is made larger than the level, to fill
    /// the view wherever the camera goes.
    Aabb boundsInPlay() const;

private:
    void updateBody(const scene::Change<scene::Body>& change);
    void placeJoint(Key key);

    Scene scene_;
    std::unordered_map<Key, BodyEntry> bodies_;
    std::unordered_map<Key, Aabb> jointBounds_;
    std::set<std::pair<Key, Key>> holds_; ///< Body and joint.
    SpatialGrid bodyGrid_;
    SpatialGrid jointGrid_;
    ImageIndex images_;
};

} // namespace topple
