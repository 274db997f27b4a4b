#include "piece_merging.h"

#include <topple/error.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace topple::rube {
namespace {

using Point = std::pair<double, double>;

Point ordered(Vec2 point) {
    return {point.x, point.y};
}

/// Makes pieces that nearly meet do so exactly.
class Stitcher {
public:
    explicit Stitcher(double gap) : gap_(gap) {}

    /// Moves each corner onto an earlier one that is near.
    void weld(Ring& piece) {
        for (Vec2& corner : piece) {
            const std::vector<Vec2> close = cornersIn(Aabb{corner, corner});
            if (close.empty())
                corners_.insert(ordered(corner));
            else
                corner = close.front();
        }
    }

    /// With a vertex wherever another piece's corner lies on an edge.
    Ring splitAtCorners(const Ring& piece) {
        Ring ring;
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Vec2 from = piece[i], to = piece[(i + 1) % piece.size()], along = unit(to - from);
            if (from == to) continue;
            std::vector<Vec2> stops = cornersIn(bounds(Ring{from, to}));
            std::erase_if(stops, [&](Vec2 corner) {
                return std::abs(cross(along, corner - from)) > gap_ || dot(along, corner - from) <= 0 ||
                       dot(along, corner - to) >= 0;
            });
            std::ranges::sort(stops, {}, [&](Vec2 corner) { return dot(along, corner); });
            ring.push_back(from);
            ring.insert(ring.end(), stops.begin(), stops.end());
        }
        return ring;
    }

private:
    std::vector<Vec2> cornersIn(Aabb area) {
        area = area.inflated(gap_);
        std::vector<Vec2> found;
        auto corner = corners_.lower_bound(ordered(area.min));
        for (; corner != corners_.end() && corner->first <= area.max.x && visitsLeft_ > 0; ++corner, --visitsLeft_)
            if (area.contains(Vec2{corner->first, corner->second})) found.push_back({corner->first, corner->second});
        return found;
    }

    double gap_;
    std::set<Point> corners_;
    /// Bounds the time. After that, only pieces that meet exactly are joined.
    std::size_t visitsLeft_ = 20'000'000;
};

/// The pieces that shared edges link, in the order of their first.
std::vector<std::vector<std::size_t>> clustersOf(const std::vector<Ring>& pieces) {
    std::vector<std::size_t> leaders(pieces.size());
    std::iota(leaders.begin(), leaders.end(), std::size_t{0});
    const auto leaderOf = [&](std::size_t piece) {
        while (leaders[piece] != piece) piece = leaders[piece] = leaders[leaders[piece]];
        return piece;
    };
    std::map<std::pair<Point, Point>, std::size_t> owners;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        const Ring& ring = pieces[piece];
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point from = ordered(ring[i]), to = ordered(ring[(i + 1) % ring.size()]);
            owners[{from, to}] = piece;
            const auto twin = owners.find({to, from});
            if (twin == owners.end()) continue;
            const std::size_t mine = leaderOf(piece), theirs = leaderOf(twin->second);
            leaders[std::max(mine, theirs)] = std::min(mine, theirs);
        }
    }
    std::vector<std::vector<std::size_t>> clusters(pieces.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) clusters[leaderOf(piece)].push_back(piece);
    std::erase_if(clusters, [](const auto& cluster) { return cluster.empty(); });
    return clusters;
}

/// Shared edges cancel under the even-odd rule. So do overlaps, and then the result is empty.
Region outlineOf(const Region& pieces, double theirArea, double gap) {
    try {
        Region outline = simplify(pieces, gap);
        return std::abs(area(outline) - theirArea) <= 1e-4 * theirArea ? outline : Region();
    } catch (const Error&) {
        return {}; // They cross too often to be the pieces of one outline.
    }
}

} // namespace

std::vector<Region> mergePieces(std::vector<Ring> pieces) {
    if (pieces.empty()) return {};
    const Aabb around = bounds(pieces);
    const double gap = 8 * std::numeric_limits<float>::epsilon() * std::max(length(around.min), length(around.max));
    Stitcher stitcher(gap);
    std::vector<Ring> stitched = pieces;
    for (Ring& piece : stitched) stitcher.weld(piece);
    for (Ring& piece : stitched) piece = stitcher.splitAtCorners(piece);

    std::vector<Region> regions;
    for (const std::vector<std::size_t>& cluster : clustersOf(stitched)) {
        Region members;
        double theirArea = 0;
        for (const std::size_t piece : cluster) {
            members.push_back(std::move(stitched[piece]));
            theirArea += signedArea(pieces[piece]);
        }
        Region outline = cluster.size() > 1 ? outlineOf(members, theirArea, gap) : Region();
        if (!outline.empty())
            regions.push_back(std::move(outline));
        else
            for (const std::size_t piece : cluster) regions.push_back({std::move(pieces[piece])});
    }
    return regions;
}

} // namespace topple::rube
