#pragma once

#include "selection.h"

#include <topple/game.h>

namespace topple {

/// Something that a script draws.
struct Mark {
    enum class Form : std::uint8_t { Path, Polygon, Circle, Text };

    Form form = Form::Path;
    Ring points;      ///< A circle's centre, or that of text; on the screen, text's top left.
    double size = 1;  ///< A circle's radius, or the height of text.
    double width = 1; ///< Of the line; at 0, a circle or polygon is filled.
    scene::Color color;
    std::string text;
    bool onScreen = false; ///< Whether it is measured from the view's top left corner, and not in the world.
};

/// The state of a running level after one step. It is never changed once made.
struct Frame {
    struct Body {
        Key key{};
        Vec2 position;
        double rotation = 0;
        bool sleeping = false;
        double z = 0; ///< Its own, without its layer's.
        Vec2 velocity;
        double angularVel = 0;

        Transform pose() const { return Transform::pose(position, rotation); }
        friend bool operator==(const Body&, const Body&) = default;
    };

    struct EditReport {
        std::uint64_t serial = 0;
        std::string refusal; ///< Empty if it was made.
    };

    std::uint64_t step = 0;
    Scene scene;                 ///< The level as it was placed, with whatever has been added or changed while running.
    std::vector<Body> bodies;    ///< In order of key. A body that has been removed is absent.
    std::vector<Key> idleJoints; ///< In order of key: those that are broken or switched off.
    Key parked{};                ///< A body that has reached the coordinate limit, if there is one.
    Game::Counters counters;
    std::string message;
    Game::Outcome outcome = Game::Outcome::Playing;
    std::vector<Mark> marks;
    EditReport lastEdit;

    const Body* find(Key key) const {
        const auto found = std::ranges::lower_bound(bodies, key, {}, &Body::key);
        return found != bodies.end() && found->key == key ? &*found : nullptr;
    }
};

/// One call of a listener.
struct PlayEvent {
    std::uint64_t step = 0;
    CbEvent event = CbEvent::Begin;
    std::string listener;
    std::string first;
    std::string second; ///< Empty unless it concerns a pair.
};

/// The first of them, which are in order of step, that comes after that step.
template <class Items>
auto firstAfter(Items& items, std::uint64_t step) {
    return std::ranges::upper_bound(items, step, {}, &Items::value_type::step);
}

} // namespace topple
