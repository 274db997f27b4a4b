#pragma once

#include "export_job.h"

// For exports to engines with plainer bodies than ours: one material and filter each, and no compounds or group trees.
namespace topple {

InteractionType roleOf(const scene::Shape& shape);

/// The shape that speaks for its body: the largest solid one, or else the largest. Null if it has none.
const scene::Shape* mainShape(const ExportJob& job, const scene::Body& body);

/// The ids of those CbTypes, and of all that `compound` and the compounds around it carry.
std::set<std::string> tagsOf(const Scene& scene, const std::vector<Key>& cbTypes, Key compound = {});

/// The bodies that pass through each other, by the outermost group that says so. A group that cannot be put so simply
/// gets a notice.
std::map<Key, std::vector<Key>> ignoringGroups(ExportJob& job);

/// Each image's stratum. A higher one is drawn later, and 0 is the first that is not behind depth 0. Within a stratum,
/// images follow the order of their bodies and then their own.
std::map<Key, int> strataOf(ExportJob& job);

/// The images on each body. Backdrops are under Key::None.
std::map<Key, std::vector<const scene::Image*>> imagesByBody(const Scene& scene);

/// Two anchors of a joint, in the world.
struct Anchors {
    Vec2 first;
    Vec2 second;
};
Anchors anchorsOf(const ExportJob& job, const scene::Joint& joint);

/// Where a body turns, in the world.
Vec2 centreOf(const ExportJob& job, Key body);

/// How readily two bodies give way at their anchors, in 1/kg.
struct Mobility {
    double least = 0; ///< When pushed towards their centres.
    double most = 0;  ///< When pushed across, so that they turn too.
};
Mobility mobilityOf(const ExportJob& job, Key body1, Key body2, Anchors anchors);

/// A weld as two pivots: its own anchors, and a second pair far enough away to hold the angle firmly.
Anchors braceOf(const ExportJob& job, const scene::Joint& weld);

} // namespace topple
