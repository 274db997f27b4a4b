#pragma once

#include "draw_list.h"
#include "engine_answers.h"

namespace topple {

class Workbench;

/// What can be told of the selection that none of its fields says: what it weighs, and which objects it bears on.
class Insight {
public:
    /// Only a selected listener, material, filter, fluid, group or CbType makes it read the whole level.
    void update(const Scene& scene, const Selection& selection);

    /// Unset too for a selection of over 500 records.
    const std::optional<Mass>& mass() const { return mass_; }
    /// The users of the one selected library record; or the selected listener's first (0) and second (1) matches.
    const std::vector<Ref>& related(std::size_t side) const { return related_.at(side); }

    /// Marks the centre of mass, selected shapes and all that is related, in screen pixels.
    void draw(Workbench& bench, DrawList& list, const Palette& palette, double pixelRatio) const;

private:
    void relate(const Scene& scene, Ref subject);

    Scales scales_;
    std::optional<Mass> mass_;
    Scene scene_; ///< With `subject_`, what `related_` was found for.
    Ref subject_;
    std::array<std::vector<Ref>, 2> related_;
    std::array<std::vector<Ref>, 2> marked_; ///< The same, with bodies in place of compounds.
};

} // namespace topple
