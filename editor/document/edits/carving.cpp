#include "carving.h"

#include "edits.h"
#include "image_edits.h"
#include "joint_ends.h"
#include "layers.h"
#include "nesting.h"
#include "records.h"
#include "transform.h"
#include "vertices.h"

#include <topple/error.h>

#include <array>
#include <set>

namespace topple {
namespace {

using Shapes = std::vector<scene::Shape>;

bool hasArea(const scene::Shape& shape) {
    return shape.type != scene::ShapeType::Polyline;
}

bool isSolidBody(const Scene& scene, Ref ref) {
    const scene::Body* body = scene.bodies.find(ref.key);
    return body && std::ranges::any_of(body->shapes, hasArea);
}

Region mapped(Region region, const Transform& map) {
    for (Ring& ring : region) ring = tidilyMapped(map, std::move(ring));
    return region;
}

Region regionOf(const scene::Shape& shape) {
    if (!hasArea(shape)) return {};
    const Figure figure = Figure::of(shape);
    if (figure.radius == 0) return clean(figure.boundary);
    Ring points;
    for (const Vec2 end : figure.boundary.front())
        for (const Vec2 spoke : regular(figure.radius, figure.radius, 48)) points.push_back(tidy(end + spoke));
    return {convexHull(points)};
}

/// In the frame of the body `frame`.
Region regionOf(const Scene& scene, Key body, Key frame) {
    const Transform map = poseOf(scene, frame).inverse() * poseOf(scene, body);
    Region whole;
    for (const scene::Shape& shape : scene.bodies.find(body)->shapes)
        whole = unite(whole, mapped(regionOf(shape), map));
    return whole;
}

/// A polygon like `source` for each island. The first takes over its key and id.
Shapes polygonsLike(Scene& scene, const scene::Shape& source, const std::vector<Region>& parts) {
    Shapes polygons;
    for (const Region& part : parts) {
        Region rings = mapped(part, {});
        if (area(rings) < 1e-3) continue; // Rounding leaves such crumbs where two edges all but coincide.
        scene::Shape polygon = source;
        setOutline(polygon, std::move(rings));
        if (!polygons.empty()) {
            polygon.key = scene.newKey();
            polygon.id.clear();
        }
        polygons.push_back(std::move(polygon));
    }
    return polygons;
}

/// Replaces each solid shape with what `change` makes of it.
void reshape(Scene& scene, Key key, const std::function<Shapes(const scene::Shape&)>& change) {
    scene::Body body = *scene.bodies.find(key);
    for (const scene::Shape& shape : std::exchange(body.shapes, {}))
        for (scene::Shape& made : hasArea(shape) ? change(shape) : Shapes{shape})
            body.shapes.push_back(std::move(made));
    if (body.shapes.empty()) throw Error("nothing would be left of \"" + body.id + "\"");
    scene.bodies.set(std::move(body));
}

/// The first body's first shape takes in all that are solid as it is. A polyline, or a sensor or fluid among solids,
/// stays a shape of its own.
void absorb(Scene& scene, std::span<const Key> bodies) {
    scene::Body base = *scene.bodies.find(bodies.front());
    const scene::Shape first = *std::ranges::find_if(base.shapes, hasArea);
    Region whole;
    Shapes apart;
    for (const Key key : bodies) {
        const Transform map = poseOf(scene, base.key).inverse() * poseOf(scene, key);
        for (scene::Shape shape : scene.bodies.find(key)->shapes) {
            if (hasArea(shape) && shape.sensor == first.sensor && shape.fluid == first.fluid) {
                whole = unite(whole, mapped(regionOf(shape), map));
                continue;
            }
            if (key != base.key) {
                bake(shape, map);
                shape.key = scene.newKey();
                shape.original.reset();
            }
            apart.push_back(std::move(shape));
        }
    }
    base.shapes = polygonsLike(scene, first, islands(whole));
    base.shapes.insert(base.shapes.end(), apart.begin(), apart.end());
    if (base.shapes.empty()) throw Error("nothing would be left of \"" + base.id + "\"");
    scene.bodies.set(std::move(base));
}

/// Subtracts the others from each shape of the first body, or keeps what it has in common with them all.
void carve(Scene& scene, std::span<const Key> bodies, Combination how) {
    const Key base = bodies.front();
    const bool subtracts = how == Combination::Subtract;
    Region operand = subtracts ? Region() : regionOf(scene, base, base);
    for (const Key key : bodies.subspan(1))
        operand = (subtracts ? unite : intersect)(operand, regionOf(scene, key, base));
    reshape(scene, base, [&](const scene::Shape& shape) {
        const Region region = regionOf(shape);
        const Region left = subtracts ? subtract(region, operand) : intersect(region, operand);
        return left == clean(region) ? Shapes{shape} : polygonsLike(scene, shape, islands(left));
    });
}

/// The shapes of each body that a cut makes: one for each island, or for each side if there were several shapes.
std::vector<Shapes> partsOf(Scene& scene, const scene::Body& body, Vec2 from, Vec2 to) {
    std::vector<Shapes> parts(2);
    for (const scene::Shape& shape : body.shapes) {
        const Region region = regionOf(shape);
        const std::vector<Region> cuts = cut(region, from, to);
        const bool whole = cuts.size() == islands(region).size();
        for (scene::Shape& made : whole ? Shapes{shape} : polygonsLike(scene, shape, cuts)) {
            const Region boundary = Figure::of(made).boundary;
            double side = 0;
            for (const Ring& ring : boundary)
                for (const Vec2 point : ring) side += cross(to - from, point - from);
            (body.shapes.size() == 1 ? parts.emplace_back() : parts[side > 0 ? 0 : 1]).push_back(std::move(made));
        }
    }
    std::erase_if(parts, [](const Shapes& part) { return part.empty(); });
    return parts;
}

double areaOf(const Shapes& shapes) {
    double sum = 0;
    for (const scene::Shape& shape : shapes) sum += area(regionOf(shape));
    return sum;
}

/// The parts share the frame of `body`, so anchors stay as they are.
void handOver(Scene& scene, Key joint, Key body, const std::vector<Ref>& parts) {
    const std::vector<JointEnd> ends = endsOf(*scene.joints.find(joint));
    const Vec2 anchor = std::ranges::find(ends, body, &JointEnd::body)->anchor;
    const Key heir = std::ranges::min(parts, {}, [&](Ref part) {
                         double least = infinity;
                         for (const scene::Shape& shape : scene.bodies.find(part.key)->shapes)
                             least = std::min(least, Figure::of(shape).distanceTo(anchor));
                         return least;
                     }).key;
    scene.joints.update(joint, [&](scene::Joint& record) {
        replaceBodies(record, [&](Key held) { return held == body ? heir : held; });
    });
}

/// Whether the body follows one of `originals`, however indirectly.
bool followsAny(const Scene& scene, Key body, const std::set<Key>& originals) {
    std::set<Key> seen;
    while (body != Key::None && seen.insert(body).second) {
        body = originalOf(scene, {Kind::Body, body});
        if (originals.contains(body) && !seen.contains(body)) return true;
    }
    return false;
}

std::array<Vec2, 2> bladeIn(const Scene& scene, Key body, Vec2 from, Vec2 to) {
    const Transform toLocal = poseOf(scene, body).inverse();
    return {toLocal.point(from), toLocal.point(to)};
}

/// The bodies that the segment touches. One whose prefab is among them is left out, or it would be cut twice.
std::vector<Key> bodiesToCut(const SceneIndex& index, Vec2 from, Vec2 to) {
    const Scene& scene = index.scene();
    std::vector<Key> bodies = solidsIn(scene, Selection(index.within(bounds(std::array{from, to}))));
    std::erase_if(bodies, [&](Key body) {
        return intersect(regionOf(scene, body, body), stroke(bladeIn(scene, body, from, to), 0.01)).empty();
    });
    const std::set<Key> touched(bodies.begin(), bodies.end());
    std::erase_if(bodies, [&](Key body) { return followsAny(scene, body, touched); });
    return bodies;
}

} // namespace

std::vector<Key> solidsIn(const Scene& scene, const Selection& selection) {
    std::vector<Key> solids;
    for (const Ref ref : selection)
        if (isSolidBody(scene, ref)) solids.push_back(ref.key);
    std::ranges::sort(solids, {}, [&](Key key) {
        return std::pair(layerRank(scene, scene.bodies.find(key)->layer), scene.bodies.indexOf(key));
    });
    return solids;
}

bool hasSolids(const Scene& scene, const Selection& selection, int fewest) {
    return std::ranges::any_of(selection, [&](Ref ref) { return isSolidBody(scene, ref) && --fewest == 0; });
}

void combine(Scene& scene, std::span<const Key> bodies, Combination how) {
    how == Combination::Union ? absorb(scene, bodies) : carve(scene, bodies, how);
    std::vector<Ref> used;
    for (const Key key : bodies.subspan(1)) used.push_back({Kind::Body, key});
    const Selection gone(std::move(used));
    for (const scene::Image& image : scene::List(scene.images))
        if (how == Combination::Union && gone.contains({Kind::Body, image.body}))
            attachImage(scene, image.key, bodies.front());
    eraseRecords(scene, gone);
}

void inflateBodies(Scene& scene, std::span<const Key> bodies, double distance) {
    for (const Key key : bodies) {
        reshape(scene, key, [&](const scene::Shape& shape) {
            if (shape.type == scene::ShapeType::Polygon)
                return polygonsLike(scene, shape, islands(inflate(regionOf(shape), distance, Corner::Sharp)));
            scene::Shape grown = shape;
            if (shape.type == scene::ShapeType::Box) {
                grown.size = tidy(shape.size + Vec2{distance, distance} * 2);
                return grown.size.x > 0 && grown.size.y > 0 ? Shapes{grown} : Shapes{};
            }
            grown.radius = tidy(shape.radius + distance);
            return grown.radius > 0 ? Shapes{grown} : Shapes{};
        });
    }
}

Selection slice(Scene& scene, const SceneIndex& index, Vec2 from, Vec2 to) {
    if (from == to) return {};
    IdMaker ids(scene);
    std::vector<Ref> made;
    for (const Key key : bodiesToCut(index, from, to)) {
        const scene::Body body = *scene.bodies.find(key);
        const std::array blade = bladeIn(scene, key, from, to);
        const std::vector<Shapes> parts = partsOf(scene, body, blade[0], blade[1]);
        if (parts.size() < 2) continue;

        std::vector<Ref> heirs;
        for (const Shapes& shapes : parts) {
            scene::Body part = body;
            part.shapes = shapes;
            if (!heirs.empty()) {
                part.key = scene.newKey();
                part.id = ids.next(body.id);
                // An instance has one body for each of its prefab's; any other is its own.
                part.original = Key::None;
                for (scene::Shape& shape : part.shapes) shape.original.reset();
            }
            if (const double share = areaOf(shapes) / areaOf(body.shapes); body.mass && share > 0)
                part.mass = *body.mass * share;
            part.inertia.reset();
            heirs.push_back({Kind::Body, part.key});
            scene.bodies.set(std::move(part));
        }
        for (const Key joint : index.jointsOf(key)) handOver(scene, joint, key, heirs);
        made.insert(made.end(), heirs.begin(), heirs.end());
    }
    return Selection(std::move(made));
}

} // namespace topple
