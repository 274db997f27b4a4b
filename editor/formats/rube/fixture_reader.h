#pragma once

#include "engine_answers.h"
#include "node.h"

#include <set>

namespace topple::rube {

/// What one body's fixtures become.
struct Fixtures {
    std::vector<scene::Shape> shapes;
    Mass mass;
    std::set<std::string> notices;
};

class FixtureReader {
public:
    FixtureReader(ImportJob& job, const Node& world, Units units);

    Fixtures read(const Node& body);
    /// Gives notices on the materials and groups of all that was read.
    void finish();

private:
    /// A shape with all but its geometry.
    scene::Shape settingsOf(const Node& fixture, bool active);
    Key filterOf(const Filter& bits);

    ImportJob& job_;
    Units units_;
    std::vector<std::string> bitNames_;
    /// For each group that always collides, its members' categories and masks.
    std::map<std::int64_t, std::set<std::pair<std::uint32_t, std::uint32_t>>> colliding_;
};

} // namespace topple::rube
