#pragma once

#include "selection.h"

#include <variant>

namespace topple {

/// What a player does to a running level. Points are in the world.
namespace input {
/// Takes hold of a dynamic body.
struct Grab {
    Key body{};
    Vec2 point;
};
/// Pulls what is held towards a point.
struct Pull {
    Vec2 target;
};
struct Release {};
/// A key of the keyboard, named as for a rule.
struct Button {
    std::string name;
    bool down = false;
};
/// The pointer and its main button, for scripts.
struct Mouse {
    Vec2 point;
    bool down = false;
};
/// Throws bodies away from a point.
struct Blast {
    Vec2 point;
    double radius = 0;
    double strength = 0; ///< px/s given to a body at the point. It falls evenly to nothing at the radius.
};
/// Makes the change that leads from one scene to the other. One that is refused changes nothing.
struct Edit {
    scene::Shared<Scene> before; ///< Held apart, or every input in a log would be as large as two scenes.
    scene::Shared<Scene> after;
    std::uint64_t serial = 0; ///< Comes back in Frame::lastEdit.
};
} // namespace input

using PlayInput =
    std::variant<input::Grab, input::Pull, input::Release, input::Button, input::Mouse, input::Blast, input::Edit>;

/// An input that is applied when `step` steps have been taken.
struct Stamped {
    std::uint64_t step = 0;
    PlayInput input;
};

} // namespace topple
