#include "arrangement.h"
#include "predicates.h"
#include "rings.h"

#include <topple/geometry.h>

#include <algorithm>

namespace topple {
namespace {

/// One visit of a ring to a vertex, with its two neighbours in order of bearing.
struct Pass {
    Arrangement::Vertex vertex = 0;
    Vec2 first;
    Vec2 second;
};

/// Orders the directions from `centre`, clockwise from +x.
struct ByBearing {
    Vec2 centre;

    bool operator()(Vec2 a, Vec2 b) const {
        return above(centre, a) != above(centre, b) ? above(centre, a) : turn(centre, a, b) > 0;
    }
};

/// Passes that only touch span arcs that nest like brackets.
bool anyInterleave(std::span<Pass> passes, ByBearing before) {
    std::ranges::sort(passes, [before](const Pass& a, const Pass& b) {
        return before(a.first, b.first) || (!before(b.first, a.first) && before(b.second, a.second));
    });
    std::vector<Vec2> open;
    for (const Pass& pass : passes) {
        while (!open.empty() && !before(pass.first, open.back())) open.pop_back();
        if (!open.empty() && before(open.back(), pass.second)) return true;
        open.push_back(pass.second);
    }
    return false;
}

} // namespace

std::vector<Vec2> crossings(const Region& region) {
    requireInRange(region);
    const Arrangement arrangement(region, {}, Arrangement::Goal::Routes);
    if (!arrangement.hasContact()) return {};
    const Triangulation& mesh = arrangement.mesh();

    std::vector<Pass> passes;
    for (const auto& route : arrangement.routes()) {
        for (std::size_t i = 0; i < route.size(); ++i) {
            const Vec2 before = mesh.point(route[(i + route.size() - 1) % route.size()]);
            const Vec2 after = mesh.point(route[(i + 1) % route.size()]);
            const auto [first, second] = std::minmax(before, after, ByBearing{mesh.point(route[i])});
            passes.push_back({route[i], first, second});
        }
    }
    std::ranges::sort(passes, {}, &Pass::vertex);

    std::vector<Vec2> points;
    for (auto begin = passes.begin(), end = begin; begin != passes.end(); begin = end) {
        end = std::find_if(begin, passes.end(), [&](const Pass& pass) { return pass.vertex != begin->vertex; });
        const Vec2 centre = mesh.point(begin->vertex);
        if (end - begin > 1 && anyInterleave({begin, end}, {centre})) points.push_back(centre);
    }
    std::ranges::sort(points, above);
    return points;
}

} // namespace topple
