#pragma once

#include "selection.h"

// Which layer a record is in, and what follows from that. Key::None is the base layer, which is the lowest and is
// never hidden or locked. A layer that the scene does not list counts as the base layer.
namespace topple {

constexpr bool hasLayer(Kind kind) {
    return kind == Kind::Body || kind == Kind::Shape || kind == Kind::Image;
}

/// A shape and art are in their body's layer. Whatever is not a body, shape or image is in the base layer.
Key layerOf(const Scene& scene, Ref ref);
/// 0 for the base layer. A higher one is drawn later, and picked first.
std::size_t layerRank(const Scene& scene, Key layer);

/// A joint is hidden if all its bodies but the world are.
bool isHidden(const Scene& scene, Ref ref);
/// Whether the pointer can take hold of it: it is neither hidden nor locked. A joint needs one such body.
bool isPickable(const Scene& scene, Ref ref);

} // namespace topple
