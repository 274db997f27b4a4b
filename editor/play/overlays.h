#pragma once

#include "selection.h"

#include <bitset>

namespace topple {

class Game;

/// What can be drawn over a running level.
enum class Overlay : std::uint8_t {
    Contacts,
    Normals,
    Impulses,
    Velocities,
    Forces,
    Centers,
    Boxes,
    Islands,
    Sleep,
    JointLoad,
    Submerged,
    Trails,
};

inline constexpr std::size_t overlayCount = static_cast<std::size_t>(Overlay::Trails) + 1;

class Overlays {
public:
    Overlays() = default;
    Overlays(std::initializer_list<Overlay> overlays) {
        for (const Overlay overlay : overlays) toggle(overlay);
    }

    bool has(Overlay overlay) const { return bits_[static_cast<std::size_t>(overlay)]; }
    bool any() const { return bits_.any(); }
    void toggle(Overlay overlay) { bits_.flip(static_cast<std::size_t>(overlay)); }

    friend bool operator==(const Overlays&, const Overlays&) = default;

private:
    std::bitset<overlayCount> bits_;
};

/// What the overlays show of one step, in the world and in physical units. How it looks is for `drawSketch`.
struct Sketch {
    struct Dot {
        Overlay overlay{};
        Vec2 at;
    };
    /// A unit normal; a velocity; the velocity that an impulse gave; a force over its body's mass; or a line's run.
    struct Vector {
        Overlay overlay{};
        Vec2 from;
        Vec2 value;
    };
    struct Member {
        Key body{};
        std::uint32_t island = 0; ///< The same for all of an island, and steady while its first body stays in it.
    };
    struct Load {
        Key joint{};
        Ring places;                 ///< As from `placesOf`.
        double force = 0;            ///< kg px/s², or kg px²/s² for rotation.
        std::optional<double> share; ///< Of the force that breaks it, if one does.
    };

    std::vector<Dot> dots;
    std::vector<Vector> vectors;
    std::vector<Ring> submerged;
    std::vector<Member> islands;
    std::vector<Key> sleepers;
    std::vector<Load> loads;
};

/// Works out those overlays for what lies in `view`. Trails are not of one step, and are left out.
Sketch sketch(const Game& game, Overlays overlays, const Aabb& view);

} // namespace topple
