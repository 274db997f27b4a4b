#pragma once

#include "scene_picture.h"
#include "tool.h"

namespace topple {

/// The XZ view of a level, with no window: what it shows, and the dragging of depths in it. Points are on its screen.
class DepthEditor {
public:
    /// A layer that is in view. Its label is also its handle.
    struct Lane {
        Key layer{};
        double y = 0;
        Aabb label;
    };

    /// Lays the view out under the bench's camera, and brings the picture up to date.
    void update(Workbench& bench, Vec2 viewport, Look look);

    const ScenePicture& picture() const { return picture_; }
    const Camera& camera() const { return camera_; }
    const DepthAxis& axis() const { return axis_; }
    const std::vector<Lane>& lanes() const { return lanes_; }
    void drawGuides(Workbench& bench, DrawList& list, const Look& look) const;
    void drawSelection(Workbench& bench, DrawList& list, const Look& look) const;

    /// A layer's label, or else the topmost bar, or else a layer's lane; of those that are not hidden or locked.
    std::optional<Ref> targetAt(Workbench& bench, Vec2 point) const;
    void press(Workbench& bench, const Pointer& at);
    void move(Workbench& bench, const Pointer& at);
    void release(Workbench& bench, const Pointer& at);
    /// Forgets the press. Cancelling the document's gesture is enough to end a drag.
    void drop() { drag_.reset(); }
    /// The depth of what is being dragged, if anything is.
    std::optional<double> draggedDepth(const Workbench& bench) const;
    /// Moves the selection away by some pixels, as one step.
    static void nudge(Workbench& bench, double shift);

    /// Stretches the depth axis about a screen height. It then stays so until `fit`.
    void zoomAt(double y, double factor);
    void fit() { zoomed_ = false; }

private:
    struct Drag {
        std::optional<Ref> target;
        Selection before;
        double startY = 0;
        double startDepth = 0;
        double depth = 0;
        std::optional<Selection> moved; ///< Set once the pointer has gone far enough.
    };

    void layOutLanes(const Scene& scene);
    std::optional<Ref> barAt(Workbench& bench, Vec2 point) const;
    double snapped(Workbench& bench, const Selection& moved, double depth, const Pointer& at) const;

    ScenePicture picture_;
    Camera camera_;
    DepthAxis axis_;
    bool zoomed_ = false;
    std::vector<Lane> lanes_;
    std::optional<Drag> drag_;
};

/// The camera of a view of that size which shows all that `followed` does.
Camera cameraFollowing(const Camera& followed, Vec2 viewport);

} // namespace topple
