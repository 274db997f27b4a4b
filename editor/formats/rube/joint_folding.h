#pragma once

#include "output.h"

namespace topple::rube {

/// A joint as Box2D has it, in its units.
struct FoldedJoint {
    struct Setting {
        std::string_view key;
        std::variant<bool, std::size_t, double, Vec2> value;
    };

    std::string_view type;
    std::string name;
    Key bodyA{}, bodyB{};
    bool collideConnected = true;
    std::vector<Setting> settings;
    std::vector<const scene::Joint*> sources; ///< Those of ours that it stands for.

    void set(std::initializer_list<Setting> more) { settings.insert(settings.end(), more); }
};

/// Each of our joints holds one thing, and each of Box2D's holds several. This folds those between the same two bodies
/// into as few as it can, and gives notices on the rest. Gears come last, as loaders count them so.
std::vector<FoldedJoint> foldJoints(ExportJob& job, const Frames& frames);

} // namespace topple::rube
