#pragma once

#include "selection.h"

#include <array>

// Rules with sensible starts. `chosen` is the selection with the members of its compounds.
namespace topple {

/// The names that a rule's key may have, besides letters and digits.
inline constexpr std::array<std::string_view, 7> namedKeys{"Left", "Right", "Up", "Down", "Space", "Enter", "Shift"};

bool isKeyName(std::string_view name);
bool isKeyed(const scene::Rule& rule);
bool actsOnBodies(scene::Action action);
bool actsOnJoints(scene::Action action);

/// A rule for the chosen listener, or else for a key. It acts on the chosen body or joint.
Ref addRule(Scene& scene, const Selection& chosen, scene::Action action);

// Each of these gives the chosen bodies a part to play, and adds the listener and rules that the level lacks for it.
// They throw Error, saying why, if nothing that is chosen will do.

/// The arrows run and Space jumps.
void makeRunner(Scene& scene, const Selection& chosen);
/// The arrows drive its motors.
void makeVehicle(Scene& scene, const Selection& chosen);
/// The player collects it.
void makeCoin(Scene& scene, const Selection& chosen);
/// Touching it loses.
void makeHazard(Scene& scene, const Selection& chosen);
/// Reaching it wins.
void makeGoal(Scene& scene, const Selection& chosen);

} // namespace topple
