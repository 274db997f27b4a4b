#include "flattening.h"

#include "depth.h"
#include "layers.h"

namespace topple {
namespace {

double areaOf(const ExportJob& job, const scene::Shape& shape) {
    if (shape.type == scene::ShapeType::Circle) return pi * shape.radius * shape.radius;
    if (shape.type == scene::ShapeType::Capsule)
        return shape.radius * (pi * shape.radius + 2 * length(shape.to - shape.from));
    double sum = 0;
    for (const Ring& piece : job.piecesOf(shape)) sum += signedArea(piece);
    return sum;
}

/// The body's own, or that of the nearest compound that has one.
Key groupOf(const Scene& scene, const scene::Body& body) {
    Key group = body.group;
    for (const scene::Compound* around = scene.compounds.find(body.compound); around && group == Key::None;
         around = scene.compounds.find(around->parent))
        group = around->group;
    return group;
}

Key outermostIgnoring(const Scene& scene, Key group) {
    Key found{};
    for (const scene::Group* around = scene.groups.find(group); around; around = scene.groups.find(around->parent))
        if (around->ignore) found = around->key;
    return found;
}

} // namespace

InteractionType roleOf(const scene::Shape& shape) {
    if (shape.sensor) return InteractionType::Sensor;
    return shape.fluid == Key::None ? InteractionType::Collision : InteractionType::Fluid;
}

const scene::Shape* mainShape(const ExportJob& job, const scene::Body& body) {
    const scene::Shape* main = nullptr;
    std::pair best(false, -1.0);
    for (const scene::Shape& shape : body.shapes) {
        const std::pair claim(roleOf(shape) == InteractionType::Collision, areaOf(job, shape));
        if (claim <= best) continue;
        best = claim;
        main = &shape;
    }
    return main;
}

std::set<std::string> tagsOf(const Scene& scene, const std::vector<Key>& cbTypes, Key compound) {
    std::set<std::string> tags;
    for (const Key tag : cbTypes) tags.emplace(scene.idOf(tag));
    if (const scene::Compound* around = scene.compounds.find(compound))
        tags.merge(tagsOf(scene, around->cbTypes, around->parent));
    return tags;
}

std::map<Key, std::vector<Key>> ignoringGroups(ExportJob& job) {
    const Scene& scene = job.scene();
    job.handlesAll(Kind::Group);
    for (const scene::Group& group : scene.groups) {
        if (!group.ignore && outermostIgnoring(scene, group.key) != Key::None)
            job.notice({Kind::Group, group.key}, "its members pass through each other, as groups do not nest there");
    }
    std::map<Key, std::vector<Key>> members;
    for (const scene::Body& body : scene.bodies) {
        const Key own = groupOf(scene, body);
        const auto ignoring = [&](const scene::Shape& shape) {
            return outermostIgnoring(scene, shape.group == Key::None ? own : shape.group);
        };
        if (body.shapes.empty()) continue;
        const Key group = ignoring(*mainShape(job, body));
        if (group != Key::None) members[group].push_back(body.key);
        for (const scene::Shape& shape : body.shapes)
            if (ignoring(shape) != group) job.notice(refTo(body, shape), "it takes the group of its body's main shape");
    }
    return members;
}

std::map<Key, int> strataOf(ExportJob& job) {
    const Scene& scene = job.scene();
    std::map<std::tuple<double, std::size_t, bool>, std::vector<Key>> strata;
    for (const scene::Image& image : scene.images) {
        const Ref ref{Kind::Image, image.key};
        const bool drawnWithBody = image.body != Key::None && image.z == 0;
        strata[{-depthOf(scene, ref), layerRank(scene, layerOf(scene, ref)), drawnWithBody}].push_back(image.key);
    }
    std::map<Key, int> ranks;
    int rank = -static_cast<int>(std::distance(strata.begin(), strata.lower_bound({0, 0, false})));
    for (const auto& [stratum, images] : strata) {
        if (std::get<0>(stratum) != 0) job.notice({}, "depth only orders the drawing, so there is no parallax");
        for (const Key image : images) ranks[image] = rank;
        ++rank;
    }
    return ranks;
}

std::map<Key, std::vector<const scene::Image*>> imagesByBody(const Scene& scene) {
    std::map<Key, std::vector<const scene::Image*>> images;
    for (const scene::Image& image : scene.images) images[image.body].push_back(&image);
    return images;
}

Anchors anchorsOf(const ExportJob& job, const scene::Joint& joint) {
    return {job.poseOf(joint.body1).point(joint.anchor1), job.poseOf(joint.body2).point(joint.anchor2)};
}

Vec2 centreOf(const ExportJob& job, Key body) {
    const scene::Body* record = job.scene().bodies.find(body);
    return record ? job.space()[job.level().body(body)].center() : Vec2();
}

Mobility mobilityOf(const ExportJob& job, Key body1, Key body2, Anchors anchors) {
    Mobility sum;
    for (const auto& [key, anchor] : {std::pair(body1, anchors.first), std::pair(body2, anchors.second)}) {
        const scene::Body* body = job.scene().bodies.find(key);
        const Mass mass = body ? job.massOf(*body) : Mass();
        if (mass.mass <= 0) continue;
        const Vec2 arm = anchor - centreOf(job, key);
        sum.least += 1 / mass.mass;
        sum.most += 1 / mass.mass + (body->allowRotation && mass.inertia > 0 ? dot(arm, arm) / mass.inertia : 0);
    }
    return sum;
}

Anchors braceOf(const ExportJob& job, const scene::Joint& weld) {
    // Twice the radius of gyration of the smaller body, towards its centre.
    const Anchors anchors = anchorsOf(job, weld);
    Vec2 reach{32, 0};
    double least = infinity;
    for (const Key key : {weld.body1, weld.body2}) {
        const scene::Body* body = job.scene().bodies.find(key);
        const Mass mass = body ? job.massOf(*body) : Mass();
        if (mass.mass <= 0 || mass.inertia <= 0 || mass.inertia >= least) continue;
        least = mass.inertia;
        reach = direction(angleOf(centreOf(job, key) - anchors.first)) * 2 * std::sqrt(mass.inertia / mass.mass);
    }
    const double twist = angleOf(job.poseOf(weld.body2).xAxis) - angleOf(job.poseOf(weld.body1).xAxis) - weld.phase;
    return {anchors.first + reach, anchors.second + rotate(reach, twist)};
}

} // namespace topple
