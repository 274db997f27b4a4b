#include "scene_index.h"

#include "depth.h"
#include "joint_ends.h"
#include "layers.h"

#include <tuple>

namespace topple {

void SceneIndex::update(const Scene& scene) {
    const Scene before = std::exchange(scene_, scene);
    std::set<Key> movedJoints;
    for (const auto& change : scene.joints.changesSince(before.joints)) {
        if (change.before)
            for (const JointEnd& end : endsOf(*change.before)) holds_.erase({end.body, change.key});
        if (change.after)
            for (const JointEnd& end : endsOf(*change.after)) holds_.emplace(end.body, change.key);
        movedJoints.insert(change.key);
    }
    for (const auto& change : scene.bodies.changesSince(before.bodies)) {
        updateBody(change);
        for (const Key joint : jointsOf(change.key)) movedJoints.insert(joint);
    }
    for (const Key joint : movedJoints) placeJoint(joint);
    images_.update(scene);
}

void SceneIndex::updateBody(const scene::Change<scene::Body>& change) {
    BodyEntry old = std::move(bodies_[change.key]);
    bodyGrid_.erase(change.key, old.bounds);
    if (!change.after) {
        bodies_.erase(change.key);
        return;
    }
    const scene::Body& body = *change.after;
    const Transform pose = Transform::pose(body.position, body.rotation);
    BodyEntry entry{&body};
    for (std::size_t i = 0; i < body.shapes.size(); ++i) {
        const bool kept = i < old.figures.size() && scene::sameGeometry(change.before->shapes[i], body.shapes[i]);
        entry.figures.push_back(kept ? std::move(old.figures[i]) : Figure::of(body.shapes[i]));
        entry.bounds.include(entry.figures.back().bounds(pose));
    }
    if (entry.bounds.empty()) entry.bounds.include(body.position);
    entry.reach = length(entry.bounds.center() - body.position) + length(entry.bounds.size()) / 2;
    bodyGrid_.insert(change.key, entry.bounds);
    bodies_[change.key] = std::move(entry);
}

void SceneIndex::placeJoint(Key key) {
    jointGrid_.erase(key, jointBounds_[key]);
    if (const scene::Joint* joint = scene_.joints.find(key)) {
        jointBounds_[key] = topple::bounds(placesOf(scene_, *joint));
        jointGrid_.insert(key, jointBounds_[key]);
    } else {
        jointBounds_.erase(key);
    }
}

const SceneIndex::BodyEntry* SceneIndex::find(Key body) const {
    const auto found = bodies_.find(body);
    return found == bodies_.end() ? nullptr : &found->second;
}

std::vector<Key> SceneIndex::jointsOf(Key body) const {
    std::vector<Key> joints;
    for (auto hold = holds_.lower_bound({body, Key::None}); hold != holds_.end() && hold->first == body; ++hold)
        joints.push_back(hold->second);
    return joints;
}

std::vector<Key> SceneIndex::bodiesAt(Vec2 point, double tolerance) const {
    std::vector<std::tuple<bool, double, std::size_t, std::size_t, Key>> hits;
    for (const Key key : bodyGrid_.overlapping(Aabb{point, point}.inflated(tolerance))) {
        if (!isPickable(scene_, {Kind::Body, key})) continue;
        const Vec2 local = poseOf(scene_, key).inverse().point(point);
        const std::vector<Figure>& figures = find(key)->figures;
        double distance = figures.empty() ? length(local) : infinity;
        for (const Figure& figure : figures) distance = std::min(distance, figure.distanceTo(local));
        if (distance > tolerance) continue;
        hits.emplace_back(distance == 0, -depthOf(scene_, {Kind::Body, key}), layerRank(scene_, find(key)->body->layer),
                          scene_.bodies.indexOf(key), key);
    }
    std::ranges::sort(hits, std::greater{});
    std::vector<Key> keys;
    keys.reserve(hits.size());
    for (const auto& hit : hits) keys.push_back(std::get<Key>(hit));
    return keys;
}

std::vector<Ref> SceneIndex::pick(Vec2 point, double tolerance) const {
    std::vector<Ref> hits;
    for (const Key key : jointGrid_.overlapping(Aabb{point, point}.inflated(2 * tolerance))) {
        const std::vector<Vec2> places = placesOf(scene_, *scene_.joints.find(key));
        bool hit = std::ranges::any_of(places, [&](Vec2 place) { return length(place - point) <= 2 * tolerance; });
        // A motor's or an angle joint's line only shows which bodies it joins, and would hide their middles.
        const scene::JointType type = scene_.joints.find(key)->type;
        const bool spans = type != scene::JointType::Motor && type != scene::JointType::Angle;
        if (!spans) hit = !places.empty() && length(places.back() - point) <= 2 * tolerance;
        for (std::size_t i = 1; spans && i < places.size(); i += 2)
            hit = hit || distanceToSegment(point, places[i - 1], places[i]) <= tolerance;
        if (hit && isPickable(scene_, {Kind::Joint, key})) hits.push_back({Kind::Joint, key});
    }
    std::ranges::sort(hits, std::greater{});

    const auto add = [&](Ref ref) {
        if (std::ranges::find(hits, ref) == hits.end()) hits.push_back(ref);
    };
    const auto heightOf = [&](Ref ref) {
        return std::pair(-depthOf(scene_, ref), layerRank(scene_, layerOf(scene_, ref)));
    };
    const std::vector<Key> bodies = bodiesAt(point, tolerance);
    auto body = bodies.begin();
    for (const scene::Image* image : images_.at(point)) {
        const Ref ref{Kind::Image, image->key};
        for (; body != bodies.end() && heightOf({Kind::Body, *body}) >= heightOf(ref); ++body) add({Kind::Body, *body});
        // Art that sticks out of its body is still a way to take hold of the body.
        if (find(image->body)) add({Kind::Body, image->body});
        hits.push_back(ref);
    }
    for (; body != bodies.end(); ++body) add({Kind::Body, *body});
    return hits;
}

std::vector<Ref> SceneIndex::within(const Aabb& area) const {
    std::vector<Ref> found;
    for (const Key key : bodyGrid_.overlapping(area)) {
        const BodyEntry& entry = *find(key);
        const auto touches = [&](const Figure& figure) { return figure.touches(area, poseOf(scene_, key)); };
        if (area.contains(entry.bounds) || std::ranges::any_of(entry.figures, touches))
            found.push_back({Kind::Body, key});
    }
    for (const Key key : jointGrid_.overlapping(area))
        if (area.contains(jointBounds_.at(key))) found.push_back({Kind::Joint, key});
    for (const Key key : images_.backdropsWithin(area)) found.push_back({Kind::Image, key});
    std::erase_if(found, [&](Ref ref) { return !isPickable(scene_, ref); });
    return found;
}

std::vector<Ref> SceneIndex::overlapping(const Aabb& area) const {
    std::vector<Ref> found;
    for (const Key key : images_.overlapping(area)) found.push_back({Kind::Image, key});
    for (const Key key : bodyGrid_.overlapping(area)) found.push_back({Kind::Body, key});
    return found;
}

Aabb SceneIndex::bounds(const Selection& selection) const {
    Aabb box;
    for (const Ref ref : selection) {
        if (const BodyEntry* entry = find(ref.kind == Kind::Shape ? ref.owner : ref.key)) box.include(entry->bounds);
        if (const auto joint = jointBounds_.find(ref.key); joint != jointBounds_.end()) box.include(joint->second);
        if (ref.kind == Kind::Image) box.include(images_.bounds(ref.key));
    }
    return box;
}

Aabb SceneIndex::bounds() const {
    Aabb box = images_.bounds();
    for (const auto& [key, entry] : bodies_) box.include(entry.bounds);
    for (const auto& [key, jointBox] : jointBounds_) box.include(jointBox);
    return box;
}

Aabb SceneIndex::boundsInPlay() const {
    const Aabb all = bounds();
    std::vector<Ref> inPlay = overlapping(all);
    const std::size_t scenery = std::erase_if(inPlay, [&](Ref ref) { return depthOf(scene_, ref) != 0; });
    return scenery == 0 || inPlay.empty() ? all : bounds(Selection(std::move(inPlay)));
}

} // namespace topple
