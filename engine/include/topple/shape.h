#pragma once

#include <topple/geometry.h>
#include <topple/ids.h>
#include <topple/properties.h>

#include <variant>
#include <vector>

// Geometry is in pixels, local to the body, and within 1e9 of its origin.
namespace topple {

struct Circle {
    double radius = 0; ///< Above 0.
    Vec2 center{};

    friend bool operator==(const Circle&, const Circle&) = default;
};

struct Box {
    Vec2 size{}; ///< Whole width and height, each above 0.
    Vec2 center{};
    double rotation = 0; ///< Radians about its centre.

    friend bool operator==(const Box&, const Box&) = default;
};

/// Everything within `radius` of a segment.
struct Capsule {
    Vec2 from{};
    Vec2 to{};
    double radius = 0; ///< Above 0.

    friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// A line that is solid from both sides and has no mass.
struct Polyline {
    std::vector<Vec2> points{}; ///< At least two that differ.
    bool closed = false;        ///< Whether the last point joins the first.

    friend bool operator==(const Polyline&, const Polyline&) = default;
};

/// Any outline that encloses some area: concave, self-crossing, or in either winding. It is filled even-odd.
struct Polygon {
    Ring outline{};
    std::vector<Ring> holes{};
    double simplify = 0; ///< How many pixels the solid may stray from the outline to save vertices; 0 or more.
    Decomposition decomposition = Decomposition::Convex; ///< Convex or Triangular.
    /// The result of `convexPieces`, if it is known already. Left empty, it is worked out. A Space gives it back empty,
    /// so that it cannot outlast a change to the outline.
    std::vector<Ring> pieces{};

    friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// The clockwise convex pieces that a Space makes of the polygon; none if it has no area.
std::vector<Ring> convexPieces(const Polygon& polygon);

using Geometry = std::variant<Circle, Box, Capsule, Polyline, Polygon>;

/// The geometry under `map`. A box that is sheared becomes a polygon.
/// Throws Error if the map flattens it, or stretches a circle or capsule unevenly.
Geometry transformed(const Geometry& geometry, const Transform& map);

/// Adding it throws Error if its geometry is out of range, or is a polygon with no area.
struct ShapeDef {
    Geometry geometry{}; ///< Must be given: the default, a circle of radius 0, is refused.
    Material material{};
    Filter filter{};
    bool sensor = false;           ///< Detects overlaps in place of colliding, where the filters let it.
    std::optional<Fluid> fluid{};  ///< Buoys and drags in place of colliding, where the filters let it.
    GroupId group{};               ///< Null for that of its body.
    std::vector<CbType> cbTypes{}; ///< Besides anyShape.
    std::uint64_t userData = 0;    ///< For the game; the engine never reads it.
};

/// A view of one shape. Each setter throws Error for a value outside the range that ShapeDef gives,
/// or inside a pre-listener, and otherwise wakes whatever it affects.
class Shape : public detail::View<Shape> {
public:
    /// All that is needed to make a copy.
    ShapeDef def() const;
    BodyId body() const;

    Geometry geometry() const;
    /// Throws Error on a static body.
    void setGeometry(const Geometry& geometry);
    Material material() const;
    void setMaterial(const Material& material);
    Filter filter() const;
    void setFilter(const Filter& filter);
    bool sensor() const;
    void setSensor(bool sensor);
    std::optional<Fluid> fluid() const;
    void setFluid(const std::optional<Fluid>& fluid);
    /// Its own; null if it takes its body's.
    GroupId group() const;
    void setGroup(GroupId group);
    std::vector<CbType> cbTypes() const;
    void setCbTypes(const std::vector<CbType>& cbTypes);
    std::uint64_t userData() const;
    void setUserData(std::uint64_t data);

    /// Square pixels; 0 for a polyline.
    double area() const;
    /// The centre of its area, local to the body.
    Vec2 centroid() const;
    /// Its moment of inertia about the centroid for each kilogram of mass, in px².
    double unitInertia() const;
    /// The tightest box round it, in the world.
    Aabb bounds() const;
    /// Whether a world point lies in it or on its edge.
    bool contains(Vec2 point) const;
};

} // namespace topple
