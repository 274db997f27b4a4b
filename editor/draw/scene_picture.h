#pragma once

#include "camera.h"
#include "draw_list.h"
#include "frame.h"
#include "scene_index.h"

namespace topple {

/// All that decides how a level looks, apart from the level and the camera.
struct Look {
    Palette palette;
    double pixelRatio = 1; ///< Device pixels to a screen pixel.
    bool pieces = false;   ///< Whether every polygon shows its convex pieces.

    friend bool operator==(const Look&, const Look&) = default;
};

/// The bodies and joints of a scene or a frame as draw lists, kept from one update to the next.
///
/// Bodies are drawn in batches of neighbours in the scene's order, and only a batch that has changed is drawn again.
/// The lists cover more than the view, so a pan mostly just changes `shift`. Their coordinates stay near the
/// screen's, where floats are exact enough however far out the level lies.
class ScenePicture {
public:
    struct Layer {
        DrawList list;
        std::uint64_t revision = 0; ///< No two contents of any layers of one picture have the same.
    };

    /// `frame` is null unless the level is running.
    void update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera,
                const Look& look);

    /// From the bottom up. They last until the next update.
    std::vector<const Layer*> layers() const;
    /// Screen pixels to add to every vertex.
    Vec2 shift() const { return shift_; }

private:
    struct Batch {
        Layer layer;
        std::vector<Key> bodies;
        bool stale = true;
    };

    void followScene(const SceneIndex& index);
    void followFrame(const std::shared_ptr<const Frame>& frame);
    void regroup();
    void place(Key body, std::size_t index);
    void invalidate();
    void drawBatch(Batch& batch, const SceneIndex& index);
    void drawJoints();

    Scene scene_;
    std::shared_ptr<const Frame> frame_;
    Look look_;
    Camera drawnFor_;
    Aabb covered_; ///< The part of the world that the lists hold.
    Vec2 shift_;
    std::vector<Batch> batches_;
    std::unordered_map<Key, std::size_t> batchOf_;
    Layer joints_;
    bool jointsStale_ = true;
    std::uint64_t revisions_ = 0;
};

/// Outlines the records in `color`. With `detail`, polygons also show their vertices and convex pieces.
void drawHighlight(Painter& painter, const SceneIndex& index, const Frame* frame, const Selection& records,
                   const Aabb& visible, Color color, bool detail, const Palette& palette);

} // namespace topple
