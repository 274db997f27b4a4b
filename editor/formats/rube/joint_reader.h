#pragma once

#include "node.h"

#include <functional>

namespace topple::rube {

/// What each of the file's bodies became.
struct ReadBody {
    Key key{};
    bool active = true;
};

/// Adds our joints for each of the file's. `compoundOf` gives the compound that a node's path names.
void readJoints(ImportJob& job, const Node& world, Units units, const std::vector<ReadBody>& bodies,
                const std::function<Key(const Node&)>& compoundOf);

} // namespace topple::rube
