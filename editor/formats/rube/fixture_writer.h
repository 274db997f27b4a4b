#pragma once

#include "output.h"

namespace topple::rube {

/// Writes shapes as fixtures, with their materials, filters and groups.
class FixtureWriter {
public:
    FixtureWriter(ExportJob& job, const Frames& frames, Output& out);

    /// Adds to the open array.
    void write(const scene::Body& body, const scene::Shape& shape);
    /// Gives notices on the materials and filters of all that was written.
    void finish();

private:
    struct Source {
        const scene::Body& body;
        const scene::Shape& shape;
    };

    void begin(Source source, double shareOfDensity);
    void circle(Source source, Vec2 center, double radius, double shareOfDensity = 1);
    void convex(Source source, const Ring& piece);
    void capsule(Source source);
    void polyline(Source source);
    void filter(Source source);
    int groupIndexOf(Source source) const;
    void numberGroups();
    void noticeMaterial(Key key, double leastBounce);

    ExportJob& job_;
    const Frames& frames_;
    Output& out_;
    std::map<Key, int> groupIndices_;
    std::set<Key> solidMaterials_, rollingMaterials_, solidFilters_;
    bool anySensor_ = false;
};

} // namespace topple::rube
