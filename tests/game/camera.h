#pragma once

#include <topple/game.h>

/// Keeps to the player, or else to whatever moves, and shows little beyond the level's edges.
class Camera {
public:
    explicit Camera(const topple::Game& game);

    void follow(const topple::Game& game, double seconds);
    /// From the level to a window of that size in pixels.
    topple::Transform view(topple::Vec2 window) const;

private:
    topple::Aabb level_; ///< Its bodies as they start.
    topple::Vec2 center_;
};
