#pragma once

#include "importing.h"

namespace topple {

struct Merged {
    Key import{};    ///< The record that remembers the file.
    Selection parts; ///< All of the level that is now the file's.
    std::vector<Notice> notices;
};

/// Brings a file into a level, and lists it there as an Import, which is new unless `settings.key` is in the level.
///
/// The first time, all of it is added. After that it is a three-way merge. Each object moves by as much as it has moved
/// in the file. One that the designer has not otherwise changed becomes the file's; one that they have takes only its
/// geometry from the file. What they have deleted stays deleted, and what has left the file leaves the level.
Merged mergeImport(Scene& level, scene::Import settings, const Imported& fresh);

} // namespace topple
