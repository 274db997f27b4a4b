#pragma once

#include <topple/ids.h>
#include <topple/properties.h>

#include <vector>

namespace topple {

/// What a body received over one step.
struct Impulse {
    Vec2 linear{};      ///< kg px/s in world axes.
    double angular = 0; ///< kg px²/s about the body's centre of mass.
};

/// Which part of an impulse. Normal, Tangent and Rolling come from collisions, Buoyancy and Drag from fluids.
enum class ImpulseKind : std::uint8_t { Total, Normal, Tangent, Rolling, Buoyancy, Drag, Joint };

/// One point of a collision, as it was at the start of the step.
struct Contact {
    Vec2 position{};            ///< In the world, midway between the two surfaces.
    double penetration = 0;     ///< Pixels; negative at a point that has yet to touch.
    double normalImpulse = 0;   ///< kg px/s along the normal, on the second body, over the step.
    double tangentImpulse = 0;  ///< kg px/s along perp(normal), on the second body, over the step.
    std::uint32_t features = 0; ///< Names the edges and vertices that made it, and stays the same while they do.
};

/// The edge of a shape that a collision was measured from, in the world.
struct ReferenceEdge {
    ShapeId shape{};
    Vec2 from{};
    Vec2 to{};
};

/// A view of the interaction between two shapes. A concave shape or a polyline has one for each convex piece
/// that takes part. It expires with the next step, or when the pair is removed; using it then throws Error.
/// So does asking one type for what only another has, and so do the setters outside a pre-listener.
class Arbiter {
public:
    /// Never Any.
    InteractionType type() const;
    /// The order of the two is the engine's, not a listener's.
    ShapeId shape1() const;
    ShapeId shape2() const;
    BodyId body1() const;
    BodyId body2() const;
    /// Whether the arbiter is new in this step. One outlives a bounce of under a pixel, which still raises Begin.
    bool fresh() const;
    bool sleeping() const;
    /// Whether a pre-listener has switched the interaction off.
    bool ignored() const;
    /// What one of its two bodies received from it. Throws Error for any other body.
    Impulse impulseOn(BodyId body, ImpulseKind kind = ImpulseKind::Total) const;

    /// Collision: the unit vector from the first shape to the second.
    Vec2 normal() const;
    /// For this step. Any length above 0.
    void setNormal(Vec2 normal);
    /// Collision: one or two points.
    std::vector<Contact> contacts() const;
    /// For this step: keeps one or two points, of which it reads the position and the penetration.
    void setContacts(const std::vector<Contact>& contacts);
    /// Collision: unset where two corners or curves meet.
    std::optional<ReferenceEdge> referenceEdge() const;
    /// Collision: the two materials as mixed. Its density is 0.
    Material material() const;
    /// Until the shapes part or one's material changes. Set on a callback's own arbiter, it also holds for those that
    /// its two objects gain before they part. Elasticity is clamped to 0..1, and density is not read.
    void setMaterial(const Material& material);

    /// Fluid: the area that the shapes share half way through the step, in square pixels.
    double overlap() const;
    /// For this step; 0 or more.
    void setOverlap(double area);
    /// Fluid: the centre of that area, in the world.
    Vec2 position() const;
    /// For this step.
    void setPosition(Vec2 position);

private:
    detail::World* world_ = nullptr;
    std::uint32_t pair_ = 0;
    std::uint64_t era_ = 0;

    friend detail::Access;
};

} // namespace topple
