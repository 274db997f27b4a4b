#pragma once

#include "scene_index.h"

// The vertices of boxes, polygons and polylines, and edits of them. Points are in the world.
// An edited box becomes a polygon, and a simplified polygon takes the vertices that it shows as its outline.
namespace topple {

struct VertexRef {
    Key body{};
    Key shape{};
    std::size_t ring = 0;
    std::size_t index = 0;
    std::size_t ringSize = 0; ///< So that it names nothing once an undo has renumbered its ring.

    friend auto operator<=>(const VertexRef&, const VertexRef&) = default;
};

using VertexSet = std::set<VertexRef>;

struct Vertex {
    VertexRef ref;
    Vec2 point;
    std::optional<Vec2> next; ///< Where its edge leads. The end of an open polyline has none.
};

/// Those of the selected bodies.
std::vector<Vertex> verticesOf(const SceneIndex& index, const Selection& selection);

/// Sends each vertex where `map` says, to a thousandth of a pixel. A shape that this would flatten stays as it is.
void moveVertices(Scene& scene, const VertexSet& moved, const std::function<Vec2(Vec2)>& map);

/// Splits the edge that starts at `after`. Returns the new vertex.
VertexRef insertVertex(Scene& scene, VertexRef after, Vec2 point);

/// A ring left with too few goes, along with the rings inside it; so does a shape, and a body, left with nothing.
void eraseVertices(Scene& scene, const VertexSet& doomed);

/// Makes the shape a polygon of just these rings, of which there is at least one. Its material and the like stay.
void setOutline(scene::Shape& shape, Region rings);

} // namespace topple
