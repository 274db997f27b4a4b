#pragma once

#include "selection.h"

namespace topple {

/// The state of a running level after one step. It is never changed once made.
struct Frame {
    struct Body {
        Key key{};
        Vec2 position;
        double rotation = 0;
        bool sleeping = false;

        Transform pose() const { return Transform::pose(position, rotation); }
        friend bool operator==(const Body&, const Body&) = default;
    };

    std::uint64_t step = 0;
    std::vector<Body> bodies;    ///< In order of key. A body that has been removed is absent.
    std::vector<Key> idleJoints; ///< In order of key: those that are broken or switched off.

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

} // namespace topple
