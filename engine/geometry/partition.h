#pragma once

#include "solid.h"

namespace topple {

/// A solid's triangles, merged into larger pieces by taking out the cuts between them.
/// Cuts go longest first, which leaves short ones and stout pieces.
class Partition {
public:
    explicit Partition(const Solid& solid);

    /// Hertel and Mehlhorn's merge, and then a search that swings cuts to where they make others needless.
    void mergeConvex();
    void mergeMonotone();
    /// Leaves one cut for each hole.
    void mergeSimple();

    std::vector<Ring> pieces() const;

private:
    using Half = Triangulation::Half;
    struct HalfEdge {
        Vec2 start;
        Half next = Triangulation::none; ///< `none` for a half that is in no piece.
        Half previous = Triangulation::none;
    };

    Half next(Half e) const { return halves_[e].next; }
    Half previous(Half e) const { return halves_[e].previous; }
    Vec2 start(Half e) const { return halves_[e].start; }
    Vec2 end(Half e) const { return start(Triangulation::twin(e)); }
    bool isCut(Half e) const;
    void join(Half first, Half second);
    void remove(Half cut);
    void insert(Half cut, Half atStart, Half atEnd);
    int turnWithout(Half cut) const;
    bool isSpare(Half cut) const;
    double stoutness(Half e) const;
    void swing(Half cut, bool restless);
    bool fits(Half atStart, Half atEnd) const;
    Half spareBeside(Half cut) const;

    std::vector<HalfEdge> halves_;
    std::vector<Half> cuts_;
};

} // namespace topple
