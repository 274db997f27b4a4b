#pragma once

#include "frame.h"
#include "pile.h"
#include "projection.h"
#include "scene_index.h"

namespace topple {

/// A record's depth as the level stands, or in the frame if there is one.
double depthIn(const Scene& scene, const Frame* frame, Ref ref);

/// Keeps a Pile in the order of drawing: the farthest first; then by layer; then images before bodies; and then as the
/// scene lists them. Art at its body's depth is not in the pile, since it is drawn with the body.
class DrawingOrder {
public:
    /// Catches up, at a cost that follows the difference. `frame` is null unless the level is running.
    void update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame);

    Pile& pile() { return pile_; }
    DepthRange depths() const;

private:
    /// A record that may look different, or belong elsewhere.
    struct Suspect {
        Key key{};
        bool reordered = false; ///< Whether its place among those of equal depth may have changed.
    };

    void suspectRecords(const Scene& before, std::vector<Suspect>& suspects);
    void suspectLayers(const Scene& before, std::vector<Suspect>& suspects);
    void suspectFrame(const Frame* before, const ImageIndex& images, std::vector<Suspect>& suspects);
    void place(const std::vector<Suspect>& suspects);
    void rebuild();
    std::optional<Pile::Item> itemFor(const scene::Image& image) const;
    Pile::Item itemFor(const scene::Body& body) const;

    Scene scene_;
    std::shared_ptr<const Frame> frame_;
    Pile pile_;
    bool anyArtApart_ = false; ///< Whether any art has had a z of its own.
};

} // namespace topple
