#include "camera.h"

#include <algorithm>

using namespace topple;

namespace {

constexpr double viewHeight = 600;     ///< Level pixels, in a window of any size.
constexpr double catchUpSeconds = 0.3; ///< The distance to the action falls by a factor of e in this time.

Aabb boundsOf(const Space& space, const std::vector<BodyId>& bodies) {
    Aabb box;
    for (const BodyId body : bodies)
        if (space.contains(body)) box.include(space[body].bounds());
    return box;
}

/// The bodies tagged PLAYER, or else those that a held key acts on.
std::vector<BodyId> playersOf(const Level& level) {
    if (level.scene().keyOf(scene::Kind::CbType, "PLAYER") != scene::Key::None) return level.bodiesWith("PLAYER");
    std::vector<BodyId> steered;
    for (const scene::Rule& rule : level.scene().rules)
        if (rule.when == scene::Trigger::Held && rule.body != scene::Key::None)
            steered.push_back(level.body(rule.body));
    return steered;
}

/// Empty if there is no player, and all is at rest.
Aabb actionIn(const Game& game) {
    const Aabb players = boundsOf(game.space(), playersOf(game.level()));
    return players.empty() ? boundsOf(game.space(), game.space().awakeBodies()) : players;
}

/// The centre nearest to `wanted` at which a view of that size stays within low..high, or else their middle.
double keptWithin(double wanted, double size, double low, double high) {
    return high - low > size ? std::clamp(wanted, low + size / 2, high - size / 2) : (low + high) / 2;
}

} // namespace

Camera::Camera(const Game& game) : level_(boundsOf(game.space(), game.space().bodies())) {
    if (level_.empty()) level_.include(Vec2());
    // Leave room to jump above the highest body.
    level_.min.y -= viewHeight / 2;
    center_ = level_.center();
    follow(game, infinity);
}

void Camera::follow(const Game& game, double seconds) {
    const Aabb action = actionIn(game);
    if (!action.empty()) center_ += (action.center() - center_) * (1 - std::exp(-seconds / catchUpSeconds));
}

Transform Camera::view(Vec2 window) const {
    const double zoom = window.y / viewHeight;
    const Vec2 center{keptWithin(center_.x, window.x / zoom, level_.min.x, level_.max.x),
                      keptWithin(center_.y, viewHeight, level_.min.y, level_.max.y)};
    return Transform::translation(window / 2) * Transform::scaling(zoom, zoom) * Transform::translation(-center);
}
