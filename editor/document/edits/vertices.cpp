#include "vertices.h"

#include "joint_ends.h"
#include "records.h"

namespace topple {
namespace {

using scene::ShapeType;

/// `figure` saves working it out again.
Region ringsOf(const scene::Shape& shape, const Figure* figure = nullptr) {
    if (shape.type == ShapeType::Circle || shape.type == ShapeType::Capsule) return {};
    if (shape.type != ShapeType::Polygon || shape.simplify > 0)
        return figure ? figure->boundary : Figure::of(shape).boundary;
    Region rings{*shape.outline};
    rings.insert(rings.end(), shape.holes->begin(), shape.holes->end());
    return rings;
}

void setRings(scene::Shape& shape, Region rings) {
    if (shape.type != ShapeType::Polyline) return setOutline(shape, std::move(rings));
    shape.closed = shape.closed && rings.front().size() > 2;
    shape.points = std::move(rings.front());
}

bool isFlat(const scene::Shape& shape, const Region& rings) {
    if (rings.empty()) return true;
    return shape.type == ShapeType::Polyline ? bounds(rings).size() == Vec2{} : area(rings) == 0;
}

Vec2 toThousandths(Vec2 point) {
    return {std::round(point.x * 1000) / 1000 + 0.0, std::round(point.y * 1000) / 1000 + 0.0};
}

std::map<Ref, std::vector<VertexRef>> byShape(const VertexSet& vertices) {
    std::map<Ref, std::vector<VertexRef>> groups;
    for (const VertexRef& vertex : vertices) groups[{Kind::Shape, vertex.shape, vertex.body}].push_back(vertex);
    return groups;
}

template <class Change>
void updateShape(Scene& scene, Ref ref, Change&& change) {
    scene.bodies.update(ref.owner, [&](scene::Body& body) {
        for (scene::Shape& shape : body.shapes)
            if (shape.key == ref.key) change(shape);
    });
}

/// `doomed` is in order.
Region without(const Region& rings, const std::vector<VertexRef>& doomed, std::ptrdiff_t fewest) {
    Region left = rings;
    for (std::size_t i = doomed.size(); i-- > 0;) {
        Ring& ring = left[doomed[i].ring];
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(doomed[i].index));
    }
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (std::ssize(left[i]) >= fewest) continue;
        for (std::size_t other = 0; other < rings.size(); ++other)
            if (std::ranges::all_of(rings[other], [&](Vec2 point) { return contains(rings[i], point); }))
                left[other].clear();
    }
    std::erase_if(left, [&](const Ring& ring) { return std::ssize(ring) < fewest; });
    return left;
}

} // namespace

std::vector<Vertex> verticesOf(const SceneIndex& index, const Selection& selection) {
    std::vector<Vertex> vertices;
    for (const Ref ref : selection) {
        const SceneIndex::BodyEntry* entry = index.find(ref.key);
        if (!entry) continue;
        const Transform pose = poseOf(index.scene(), ref.key);
        for (std::size_t s = 0; s < entry->figures.size(); ++s) {
            const scene::Shape& shape = entry->body->shapes[s];
            const Region rings = ringsOf(shape, &entry->figures[s]);
            for (std::size_t r = 0; r < rings.size(); ++r) {
                const std::size_t size = rings[r].size();
                for (std::size_t i = 0; i < size; ++i) {
                    vertices.push_back({{ref.key, shape.key, r, i, size}, pose.point(rings[r][i])});
                    if (i + 1 < size || entry->figures[s].closed)
                        vertices.back().next = pose.point(rings[r][(i + 1) % size]);
                }
            }
        }
    }
    return vertices;
}

void moveVertices(Scene& scene, const VertexSet& moved, const std::function<Vec2(Vec2)>& map) {
    for (const auto& group : byShape(moved)) {
        const Transform pose = poseOf(scene, group.first.owner);
        const Transform toLocal = pose.inverse();
        updateShape(scene, group.first, [&](scene::Shape& shape) {
            Region rings = ringsOf(shape);
            bool changed = false;
            for (const VertexRef& vertex : group.second) {
                Vec2& point = rings[vertex.ring][vertex.index];
                const Vec2 target = toThousandths(toLocal.point(map(pose.point(point))));
                if (target == toThousandths(point)) continue;
                point = target;
                changed = true;
            }
            if (changed && !isFlat(shape, rings)) setRings(shape, std::move(rings));
        });
    }
}

VertexRef insertVertex(Scene& scene, VertexRef after, Vec2 point) {
    const Vec2 local = toThousandths(poseOf(scene, after.body).inverse().point(point));
    VertexRef added = after;
    ++added.index;
    ++added.ringSize;
    updateShape(scene, {Kind::Shape, after.shape, after.body}, [&](scene::Shape& shape) {
        Region rings = ringsOf(shape);
        Ring& ring = rings[added.ring];
        ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(added.index), local);
        setRings(shape, std::move(rings));
    });
    return added;
}

void eraseVertices(Scene& scene, const VertexSet& doomed) {
    for (const auto& group : byShape(doomed)) {
        const Ref ref = group.first;
        bool gone = false;
        updateShape(scene, ref, [&](scene::Shape& shape) {
            Region rings = without(ringsOf(shape), group.second, shape.type == ShapeType::Polyline ? 2 : 3);
            gone = isFlat(shape, rings);
            if (!gone) setRings(shape, std::move(rings));
        });
        if (!gone) continue;
        const bool last = scene.bodies.find(ref.owner)->shapes.size() == 1;
        eraseRecords(scene, {last ? Ref{Kind::Body, ref.owner} : ref});
    }
}

void setOutline(scene::Shape& shape, Region rings) {
    shape.type = ShapeType::Polygon;
    shape.radius = shape.rotation = shape.simplify = 0;
    shape.center = shape.size = shape.from = shape.to = {};
    shape.outline = std::move(rings.front());
    rings.erase(rings.begin());
    shape.holes = std::move(rings);
}

} // namespace topple
