#pragma once

#include "selection.h"

#include <set>

namespace topple {

/// Which objects of a scene its listeners would hear of.
class ListenerMatches {
public:
    explicit ListenerMatches(Scene scene);

    /// Whether `options`, which is one of the listener's, matches any object of the sort that it hears of.
    bool any(const scene::Listener& listener, const scene::Options& options) const;
    /// Whether a pre-listener may let these two shapes pass through each other. Compounds must form no cycle.
    bool mayPass(Ref first, Ref second) const;

private:
    using Tags = std::vector<Key>; ///< One object's CbTypes, with the built-in one of its kind.

    /// Of the shape, its body and each compound that holds it.
    std::set<Tags> tagsAround(Ref shape) const;

    Scene scene_;
    std::set<Tags> interactors_;
    std::set<Tags> dynamicBodies_;
    std::set<Tags> joints_;
};

bool hearsOfPairs(const scene::Listener& listener);
bool hearsOfJoints(const scene::Listener& listener);

/// Every object that `options`, which is one of the listener's, matches among those of the sort that it hears of.
std::vector<Ref> matchesOf(const Scene& scene, const scene::Listener& listener, const scene::Options& options);

} // namespace topple
