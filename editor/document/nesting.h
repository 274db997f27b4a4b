#pragma once

#include "selection.h"

// What lies within what: compounds hold compounds, bodies and joints; bodies hold shapes and art; groups hold groups.
namespace topple {

/// The key of the listed record that directly holds this one, or None.
Key holderOf(const Scene& scene, Ref ref);
/// All that holds it, innermost first. Should holders form a ring, each is given once.
std::vector<Ref> holdersOf(const Scene& scene, Ref ref);
/// The outermost compound that holds it, short of those that are `entered`; or else itself.
Ref wholeOf(const Scene& scene, Ref ref, const Selection& entered = {});
bool liesInAny(const Scene& scene, Ref ref, const Selection& holders);
/// The same, but a record in a ring of holders does not count as lying in itself.
bool liesInAnother(const Scene& scene, Ref ref, const Selection& holders);
/// The record of a prefab that it follows, or None.
Key originalOf(const Scene& scene, Ref ref);

} // namespace topple
