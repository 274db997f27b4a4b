#pragma once

#include "draw_list.h"
#include "gauges.h"
#include "overlays.h"
#include "pair_study.h"

// How overlays and the pair inspector look. The painter's map must be from the world.
namespace topple {

/// An overlay's colour, for its marks and its key.
Color colorOf(Overlay overlay, const Palette& palette);
/// From calm at 0 to alarm at 1, where the joint breaks.
Color loadColor(double share, const Palette& palette);
/// One of a few colours that are easily told apart, going round.
Color seriesColor(std::size_t number, const Palette& palette);

void drawSketch(Painter& painter, const Sketch& sketch, const SceneIndex& index, const Frame& frame,
                const Palette& palette);
/// The path of a body over `steps` steps, up to `now`. It fades with age.
void drawTrail(Painter& painter, const Readings::Track& track, std::uint64_t now, std::uint64_t steps, Color color);
/// The two pieces, their contacts and every axis; or just the axis `only`. The sides have series colours 0 and 1.
void drawStudy(Painter& painter, const PairStudy& study, std::optional<std::size_t> only, const Palette& palette);

} // namespace topple
