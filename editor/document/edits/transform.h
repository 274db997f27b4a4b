#pragma once

#include "kinship.h"

namespace topple {

/// An affine map of the world, with the whole turns that a matrix cannot tell apart.
struct Motion {
    Transform map;
    double turn = 0; ///< Radians: a rotation r becomes turn + r, or turn - r if the map mirrors.

    /// Takes the least turn that leaves only a stretch, or a mirroring, to be baked into shapes.
    static Motion of(const Transform& map);
    static Motion shift(Vec2 by) { return {Transform::translation(by)}; }
    static Motion turning(Vec2 center, double angle);
    /// Along axes that are turned by `angle`. A factor below 0 mirrors.
    static Motion scaling(Vec2 center, Vec2 factors, double angle = 0);
    /// What takes one compound's frame to another's.
    static Motion between(const scene::Compound& from, const scene::Compound& to);
};

/// Moves, turns, scales and mirrors. Bodies have no scale, so it is baked into their shapes, anchors and art.
/// Throws Error if scaling leaves a value that a file could not hold.
void transform(Scene& scene, const Load& load, const Motion& motion);

/// Maps a shape within its body. Throws Error as `transform` does.
void bake(scene::Shape& shape, const Transform& map);

/// Why a file could not hold the record, or "".
template <class Record>
std::string faultIn(const Record& record) {
    for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
        if (!field.appliesTo(record)) continue;
        if (const std::string fault = field.check(field.get(record)); !fault.empty())
            return std::string(field.key) + " " + fault;
    }
    return {};
}

} // namespace topple
