#pragma once

#include "frame.h"
#include "scene_index.h"
#include "separation.h"

namespace topple {

/// Two shapes or bodies, or one of each.
using RefPair = std::array<Ref, 2>;

/// The selection, if it is a pair on two different bodies.
std::optional<RefPair> pairIn(const Selection& selection);

/// One point of an arbiter, turned to run from the first of a pair to the second.
struct PairContact {
    Contact contact;
    Vec2 normal;
    std::array<Key, 2> shapes{};
    std::array<Feature, 2> features; ///< Filled in by `studyPair`.
};

/// Those of the last step.
std::vector<PairContact> contactsBetween(const Space& space, const Level& level, const RefPair& pair);
/// Those that the first step would find and solve if the level held nothing but the two bodies.
std::vector<PairContact> firstContacts(const SceneIndex& index, const RefPair& pair);

/// All that the pair inspector shows.
struct PairStudy {
    RefPair pair;
    Separation separation;
    std::array<std::size_t, 2> pieceCounts{};
    std::vector<PairContact> contacts;
};

/// Where `frame` has them, or the scene if that is null. Unset if either is not there or has no shape.
std::optional<PairStudy> studyPair(const SceneIndex& index, const Frame* frame, const RefPair& pair,
                                   std::vector<PairContact> contacts);

} // namespace topple
