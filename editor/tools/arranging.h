#pragma once

#include "copying.h"
#include "workbench.h"

// What the Arrange menu does to a workbench's selection. Each is one step of the history.
namespace topple {

/// The box around the bodies, shapes and backdrops among the records, along axes that are turned by `angle`.
/// A body's art counts only without the body.
Aabb extentOf(const SceneIndex& index, const Selection& records, double angle = 0);
/// The shift to the right, in whole grid cells, that takes the selection clear of itself.
Vec2 stepAside(Workbench& bench);

enum class Axis : std::uint8_t { X, Y };

/// These two work about the middle of the selection.
void flipSelection(Workbench& bench, Axis axis);
void turnSelection(Workbench& bench, double angle);
/// Lines up the points at `share` of each thing's width or height, from 0 to 1, with that of the whole selection.
void alignSelection(Workbench& bench, Axis axis, double share);
/// Evens out the gaps, between the first and the last.
void distributeSelection(Workbench& bench, Axis axis);
/// Past the next thing that it overlaps, or else all the way.
void restackSelection(Workbench& bench, bool up, bool allTheWay);

void groupSelection(Workbench& bench);
void ungroupSelection(Workbench& bench);

std::string copySelection(Workbench& bench);
/// Centres it at the pointer, or else in the view, unless `inPlace`. Throws Error if the text is not a scene.
void pasteText(Workbench& bench, std::string_view text, bool inPlace);

/// Places an instance beside the selected compound, or of the selected instance's prefab. Anything else is first
/// grouped.
void placeInstance(Workbench& bench);
/// The instances that the selected records are, or are part of.
Selection selectedInstances(Workbench& bench);
/// Selects and shows their prefabs.
void goToPrefab(Workbench& bench);
void revertSelection(Workbench& bench);
void unpackSelection(Workbench& bench);

/// Each shows copies of the selection, until Enter keeps them.
void repeatInRow(Workbench& bench);
void repeatInRing(Workbench& bench);

} // namespace topple
