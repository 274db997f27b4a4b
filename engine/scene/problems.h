#pragma once

#include "fields.h"

#include <string>
#include <vector>

namespace topple::scene {

struct Problem {
    Kind kind = Kind::Space;
    Key key{};         ///< The record at fault; for a shape, its body.
    Key shape{};       ///< None unless `kind` is Shape.
    std::string id;    ///< A shape with none goes by BODY/INDEX.
    std::string field; ///< The key in the file, or "" for the whole record.
    std::string cause;

    /// All in one line: `joint "hinge", key "body2": there is no body "door"`.
    std::string message() const;
};

/// What no file may hold: values out of range, and malformed or repeated ids.
std::vector<Problem> findMalformed(const Scene& scene);
/// Only values out of range and malformed ids, in what has been added or replaced since `earlier`.
std::vector<Problem> findMalformed(const Scene& scene, const Scene& earlier);

/// What a file may hold but a Level cannot place: dangling references, cycles, and joints without their bodies.
std::vector<Problem> findBrokenLinks(const Scene& scene);
/// Only the dangling references of the records that have been added or replaced since `earlier`.
std::vector<Problem> findBrokenLinks(const Scene& scene, const Scene& earlier);

/// What makes a play-test fail before it runs, such as a check on a body that has gone. The level still plays.
std::vector<Problem> findBrokenTests(const Scene& scene);

} // namespace topple::scene
