#pragma once

#include "scene_index.h"

#include <QString>

// What the inspector says in words.
namespace topple {

/// Whether two selected shapes or bodies interact, and which rule decides. Empty for any other selection.
QString interactionSentence(const SceneIndex& index, const Selection& selection);

/// What a listener hears.
QString listenerSentence(const Scene& scene, const scene::Listener& listener);

/// "2 bodies, 1 shape", or "nothing".
QString countText(const std::vector<Ref>& records);

} // namespace topple
