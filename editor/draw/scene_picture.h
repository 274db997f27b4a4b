#pragma once

#include "drawing_order.h"

namespace topple {

/// All that decides how a level looks, apart from the level and the camera.
struct Look {
    Palette palette;
    double pixelRatio = 1;                  ///< Device pixels to a screen pixel.
    bool pieces = false;                    ///< Whether every polygon shows its convex pieces.
    Projection projection = Projection::Xy; ///< Perspective also leaves out what only a designer needs to see.
    DepthAxis axis;                         ///< For XZ.
    bool joints = true;

    friend bool operator==(const Look&, const Look&) = default;
};

/// The images, bodies and joints of a scene or a frame as draw lists, kept from one update to the next.
///
/// Images and bodies go in their DrawingOrder, and joints over all. They are drawn in batches of neighbours, and only a
/// batch that has changed is drawn again.
/// The lists cover more than the view, so a pan mostly just changes `shift`. Their coordinates stay near the
/// screen's, where floats are exact enough however far out the level lies.
class ScenePicture {
public:
    /// `frame` is null unless the level is running.
    void update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera,
                const Look& look);

    /// The part of `update` that needs no camera, for when the camera or the look depends on the level's depths.
    DepthRange follow(const SceneIndex& index, const std::shared_ptr<const Frame>& frame);

    /// From the bottom up. They last until the next update.
    const std::vector<const Sheet*>& sheets() const { return sheets_; }
    /// Screen pixels to add to every vertex.
    Vec2 shift() const { return shift_; }

private:
    void invalidate();
    void drawBatch(Pile::Batch& batch, const SceneIndex& index);
    void drawBars(std::span<const Pile::Item> items, Painter& painter, const SceneIndex& index) const;
    void drawJoints();
    void drawCord(Painter& painter, const scene::Joint& joint, std::span<const Vec2> places);
    /// Screen pixels by which a depth has moved since it was drawn, beyond `shift_`.
    Vec2 driftAt(double depth) const;

    Scene scene_;
    std::shared_ptr<const Frame> frame_;
    Look look_;
    Camera drawnFor_;
    Vec2 shift_;
    DrawingOrder order_;
    Sheet joints_;
    std::vector<const Sheet*> sheets_;
    const SceneIndex* index_ = nullptr; ///< Only ever compared: another level has other bitmaps.
    std::uint64_t imagesRevision_ = 0;
    bool jointsStale_ = true;
    bool cordsDrift_ = false; ///< Whether any cord is away from depth 0.
    std::uint64_t revisions_ = 0;
};

/// Outlines the records in `color`. With `detail`, polygons also show their vertices and convex pieces.
void drawHighlight(Painter& painter, const SceneIndex& index, const Frame* frame, const Selection& records,
                   const Aabb& visible, Color color, bool detail, const Palette& palette);

} // namespace topple
