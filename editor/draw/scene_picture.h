#pragma once

#include "camera.h"
#include "draw_list.h"
#include "frame.h"
#include "pile.h"
#include "scene_index.h"

namespace topple {

/// All that decides how a level looks, apart from the level and the camera.
struct Look {
    Palette palette;
    double pixelRatio = 1; ///< Device pixels to a screen pixel.
    bool pieces = false;   ///< Whether every polygon shows its convex pieces.

    friend bool operator==(const Look&, const Look&) = default;
};

/// The images, bodies and joints of a scene or a frame as draw lists, kept from one update to the next.
///
/// Each layer has its backdrops and then its bodies, and joints go over all. They are drawn in batches of neighbours in
/// the scene's order, and only a batch that has changed is drawn again.
/// The lists cover more than the view, so a pan mostly just changes `shift`. Their coordinates stay near the
/// screen's, where floats are exact enough however far out the level lies.
class ScenePicture {
public:
    /// `frame` is null unless the level is running.
    void update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera,
                const Look& look);

    /// From the bottom up. They last until the next update.
    const std::vector<const Sheet*>& sheets() const { return sheets_; }
    /// Screen pixels to add to every vertex.
    Vec2 shift() const { return shift_; }

private:
    void followScene(const SceneIndex& index);
    void followFrame(const std::shared_ptr<const Frame>& frame);
    void invalidate();
    void drawLayer(Key layer, const SceneIndex& index);
    void drawBackdrops(const Pile::Batch& batch, Painter& painter, const ImageIndex& images) const;
    void drawBodies(const Pile::Batch& batch, Painter& painter, const SceneIndex& index) const;
    /// Returns whether any of the body's art can be seen.
    bool drawArt(Key body, const Transform& pose, Painter& painter, const ImageIndex& images) const;
    void drawJoints();

    Scene scene_;
    std::shared_ptr<const Frame> frame_;
    Look look_;
    Camera drawnFor_;
    Aabb covered_; ///< The part of the world that the lists hold.
    Vec2 shift_;
    Pile backdrops_;
    Pile bodies_;
    Sheet joints_;
    std::vector<const Sheet*> sheets_;
    const SceneIndex* index_ = nullptr; ///< Only ever compared: another level has other bitmaps.
    std::uint64_t imagesRevision_ = 0;
    bool jointsStale_ = true;
    std::uint64_t revisions_ = 0;
};

/// Outlines the records in `color`. With `detail`, polygons also show their vertices and convex pieces.
void drawHighlight(Painter& painter, const SceneIndex& index, const Frame* frame, const Selection& records,
                   const Aabb& visible, Color color, bool detail, const Palette& palette);

} // namespace topple
