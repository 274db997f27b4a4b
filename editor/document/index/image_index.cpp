#include "image_index.h"

#include "depth.h"
#include "image_edits.h"
#include "joint_ends.h"
#include "layers.h"

#include <tuple>

namespace topple {

void ImageIndex::update(const Scene& scene) {
    const Scene before = std::exchange(scene_, scene);
    const auto changes = scene.images.changesSince(before.images);
    for (const auto& change : changes) {
        if (change.before) {
            art_.erase({change.before->body, change.key});
            files_.at(change.before->path).users.erase(change.key);
        }
        if (change.after) {
            if (change.after->body != Key::None) art_.emplace(change.after->body, change.key);
            const auto [file, isNew] = files_.try_emplace(change.after->path, bitmap(change.after->path));
            file->second.users.insert(change.key);
            if (isNew) ++pathsRevision_;
        }
        place(change.key);
    }
    for (const auto& change : changes) {
        const auto file = change.before ? files_.find(change.before->path) : files_.end();
        if (file == files_.end() || !file->second.users.empty()) continue;
        files_.erase(file);
        ++pathsRevision_;
    }
    if (art_.empty()) return;
    for (const auto& change : scene.bodies.changesSince(before.bodies))
        for (const scene::Image* image : artOf(change.key)) place(image->key);
}

void ImageIndex::place(Key key) {
    grid_.erase(key, bounds(key));
    bounds_.erase(key);
    const scene::Image* image = scene_.images.find(key);
    if (!image) return;
    const Transform pose = poseOf(scene_, image->body);
    Aabb& box = bounds_[key];
    for (const Vec2 corner : corners(*image)) box.include(pose.point(corner));
    grid_.insert(key, box);
}

std::vector<std::string> ImageIndex::paths() const {
    std::vector<std::string> paths;
    paths.reserve(files_.size());
    for (const auto& [path, file] : files_) paths.push_back(path);
    return paths;
}

const std::shared_ptr<const Bitmap>& ImageIndex::bitmap(const std::string& path) const {
    static const auto blank = std::make_shared<const Bitmap>();
    const auto file = files_.find(path);
    return file == files_.end() ? blank : file->second.bitmap;
}

void ImageIndex::setBitmap(const std::string& path, std::shared_ptr<const Bitmap> bitmap) {
    const auto file = files_.find(path);
    if (file == files_.end()) return;
    file->second.bitmap = std::move(bitmap);
    for (const Key image : file->second.users) place(image);
    ++revision_;
}

void ImageIndex::setShown(bool shown) {
    shown_ = shown;
    ++revision_;
}

std::vector<const scene::Image*> ImageIndex::artOf(Key body) const {
    std::vector<const scene::Image*> images;
    for (auto art = art_.lower_bound({body, Key::None}); art != art_.end() && art->first == body; ++art)
        images.push_back(scene_.images.find(art->second));
    std::ranges::sort(images, {}, [&](const scene::Image* image) { return scene_.images.indexOf(image->key); });
    return images;
}

std::array<Vec2, 4> ImageIndex::corners(const scene::Image& image) const {
    const Transform frame = frameOf(image);
    const Vec2 half = bitmap(image.path)->size / 2;
    return {frame.point(-half), frame.point({half.x, -half.y}), frame.point(half), frame.point({-half.x, half.y})};
}

Aabb ImageIndex::bounds(Key image) const {
    const auto found = bounds_.find(image);
    return found == bounds_.end() ? Aabb{} : found->second;
}

Aabb ImageIndex::bounds() const {
    Aabb all;
    for (const auto& [key, box] : bounds_) all.include(box);
    return all;
}

std::vector<const scene::Image*> ImageIndex::at(Vec2 point) const {
    std::vector<const scene::Image*> hits;
    if (!shown_) return hits;
    for (const Key key : grid_.overlapping({point, point})) {
        if (!isPickable(scene_, {Kind::Image, key})) continue;
        const scene::Image& image = *scene_.images.find(key);
        const Transform toWorld = poseOf(scene_, image.body) * frameOf(image);
        if (toWorld.determinant() != 0 && bitmap(image.path)->covers(toWorld.inverse().point(point)))
            hits.push_back(&image);
    }
    std::ranges::sort(hits, std::greater{}, [&](const scene::Image* image) {
        const scene::Body* body = image->z == 0 ? scene_.bodies.find(image->body) : nullptr;
        return std::tuple(-depthOf(scene_, {Kind::Image, image->key}),
                          layerRank(scene_, layerOf(scene_, {Kind::Image, image->key})),
                          body ? scene_.bodies.indexOf(body->key) + 1 : 0, scene_.images.indexOf(image->key));
    });
    return hits;
}

std::vector<Key> ImageIndex::backdropsWithin(const Aabb& area) const {
    if (!shown_) return {};
    std::vector<Key> keys = grid_.overlapping(area);
    std::erase_if(keys, [&](Key key) {
        return scene_.images.find(key)->body != Key::None || !area.contains(bounds(key)) ||
               !isPickable(scene_, {Kind::Image, key});
    });
    return keys;
}

} // namespace topple
