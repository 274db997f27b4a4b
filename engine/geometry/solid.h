#pragma once

#include "arrangement.h"

namespace topple {

/// A choice among the triangles of an arrangement, which must outlive it.
class Solid {
public:
    using Vertex = Triangulation::Vertex;
    using Half = Triangulation::Half;

    /// Which triangles to take. Bit n is set if those covered by the owners n are taken.
    enum class Rule : std::uint8_t { FirstOnly = 0b0010, Both = 0b1000, Either = 0b1110 };

    explicit Solid(const Arrangement& arrangement, Rule rule = Rule::Either);

    const Triangulation& mesh() const { return mesh_; }
    /// Whether the half-edge's triangle is taken.
    bool holds(Half e) const { return taken_[e] != 0; }
    /// The connected parts, each with its outer ring first, as `clean` describes them.
    std::vector<Region> islands() const;
    /// The rings of all the islands.
    Region boundary() const;
    /// Whether a taken triangle has a vertex that `boundary` would leave out.
    bool hasIdleVertex() const;

private:
    bool borders(Half e) const { return holds(e) && !holds(Triangulation::twin(e)); }
    Half nextBorder(Half e) const;
    std::vector<Half> bordersOfIsland(Half start, std::vector<bool>& seen) const;
    Ring ringOf(std::span<const Vertex> loop) const;

    const Triangulation& mesh_;
    std::vector<std::uint8_t> taken_;
    std::vector<std::uint32_t> passes_; ///< How many times the boundary passes through each vertex.
};

} // namespace topple
