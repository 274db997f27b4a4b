#pragma once

#include "selection.h"

#include <optional>

// Changes to what lies in which layer. Key::None is the base layer.
namespace topple {

class Document;

/// Adds a layer just above another.
Ref addLayer(Scene& scene, Key above);

/// Moves the bodies and backdrops, the bodies of the shapes and art, and all the bodies in the compounds.
void moveToLayer(Scene& scene, const Selection& moved, Key layer);

/// Whether any of it is of a kind that `moveToLayer` moves.
bool canChangeLayer(const Selection& selection);
/// As one step, after which that layer is the current one.
void moveSelectionToLayer(Document& document, Key layer);

/// Hides or locks a layer, or undoes that, and takes out of the selection what can no longer be picked.
void toggleLayer(Scene& scene, Selection& selection, Key layer, bool scene::Layer::* flag);

/// The one layer that is selected, or that holds every selected body, shape and image; unset if there is no such.
std::optional<Key> commonLayer(const Scene& scene, const Selection& selection);

/// Makes that layer the current one, if there is such, so that copies of the records stay in it.
void adoptLayerOf(Document& document, const Selection& records);

/// Throws Error if it is hidden or locked.
void requireOpen(const scene::Layer& current);

/// Puts the bodies and backdrops added since `before` in a layer. It leaves them where they are if they take their
/// place from others: if one has a layer or an original, or if a body has changed too, as when it is cut in two.
/// Throws Error if they would go to a layer that is hidden or locked.
void putNewInLayer(Scene& scene, const Scene& before, Key layer);

} // namespace topple
