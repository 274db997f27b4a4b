#pragma once

#include "bitmap.h"
#include "spatial_grid.h"

#include <array>
#include <set>
#include <unordered_map>

namespace topple {

/// Where a scene's images are, and what their files hold. Whoever can read files hands the bitmaps in.
class ImageIndex {
public:
    /// Catches up with `scene`, at a cost that follows the difference from the last one.
    void update(const Scene& scene);

    /// Each file that the scene names, once.
    std::vector<std::string> paths() const;
    /// Changes when `paths` does.
    std::uint64_t pathsRevision() const { return pathsRevision_; }
    /// Never null: it is blank until `setBitmap`.
    const std::shared_ptr<const Bitmap>& bitmap(const std::string& path) const;
    /// Does nothing unless the scene names the path.
    void setBitmap(const std::string& path, std::shared_ptr<const Bitmap> bitmap);

    /// While they are not shown, images are neither drawn nor picked.
    bool shown() const { return shown_; }
    void setShown(bool shown);
    /// Changes when images look different for a reason that is not in the scene.
    std::uint64_t revision() const { return revision_; }

    /// A body's images, from the bottom up.
    std::vector<const scene::Image*> artOf(Key body) const;
    /// Clockwise from the top left of its file. They are local to its body, if it has one.
    std::array<Vec2, 4> corners(const scene::Image& image) const;
    /// In the world; empty if there is no such image.
    Aabb bounds(Key image) const;
    Aabb bounds() const;
    /// Those that can be picked and are not transparent at the point, the topmost first.
    std::vector<const scene::Image*> at(Vec2 point) const;
    std::vector<Key> overlapping(const Aabb& area) const { return grid_.overlapping(area); }
    /// The backdrops that lie wholly in a box. Art goes with its body.
    std::vector<Key> backdropsWithin(const Aabb& area) const;

private:
    struct File {
        std::shared_ptr<const Bitmap> bitmap;
        std::set<Key> users;
    };

    void place(Key image);

    Scene scene_;
    std::map<std::string, File> files_;
    std::set<std::pair<Key, Key>> art_; ///< Body and image.
    std::unordered_map<Key, Aabb> bounds_;
    SpatialGrid grid_;
    std::uint64_t pathsRevision_ = 0;
    std::uint64_t revision_ = 0;
    bool shown_ = true;
};

} // namespace topple
