#include "image_selection.h"

namespace topple {
namespace {

std::span<const Ref> ofKind(const Selection& selection, Kind kind) {
    const auto found = std::ranges::equal_range(selection, kind, {}, &Ref::kind);
    return {found.begin(), found.end()};
}

} // namespace

const scene::Image* imageInHand(const SceneIndex& index, const Selection& selection) {
    if (selection.size() != 1) return nullptr;
    const Key key = selection.begin()->key;
    const auto art = index.images().artOf(key);
    return art.empty() ? index.scene().images.find(key) : art.back();
}

std::span<const Ref> imagesIn(const Selection& selection) {
    return ofKind(selection, Kind::Image);
}

Key bodyToAttachTo(const SceneIndex& index, const Selection& selection) {
    if (imagesIn(selection).empty()) return Key::None;
    if (const auto bodies = ofKind(selection, Kind::Body); bodies.size() == 1) return bodies.front().key;
    const scene::Image* image = imageInHand(index, selection);
    if (!image || image->body != Key::None) return Key::None;
    const std::vector<Key> beneath = index.bodiesAt(image->position, 0);
    return beneath.empty() ? Key::None : beneath.front();
}

} // namespace topple
