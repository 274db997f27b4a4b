#include "scene_picture.h"

#include "glyphs.h"
#include "joint_ends.h"

namespace topple {
namespace {

constexpr std::size_t batchSize = 256;
/// Screen pixels across, below which a body has a thinner outline, and below which it has none.
constexpr double smallBody = 24;
constexpr double tinyBody = 7;

std::optional<Frame::Body> stateOf(const scene::Body& body, const Frame* frame) {
    if (!frame) return Frame::Body{body.key, body.position, body.rotation};
    const Frame::Body* state = frame->find(body.key);
    return state ? std::optional(*state) : std::nullopt;
}

bool isVisible(const SceneIndex::BodyEntry& entry, const Frame::Body& state, const Aabb& area) {
    const bool atHome = state.position == entry.body->position && state.rotation == entry.body->rotation;
    return area.overlaps(atHome ? entry.bounds : Aabb{state.position, state.position}.inflated(entry.reach));
}

Transform poseIn(const Scene& scene, const Frame* frame, Key key) {
    if (!frame) return poseOf(scene, key);
    const Frame::Body* body = frame->find(key);
    return body ? body->pose() : Transform{};
}

std::vector<Vec2> placesIn(const Scene& scene, const Frame* frame, const scene::Joint& joint) {
    if (frame && std::ranges::binary_search(frame->idleJoints, joint.key)) return {};
    return placesOf(joint, [&](Key key) { return poseIn(scene, frame, key); });
}

Ink inkAtSize(Ink ink, double screenSize, double pixelRatio) {
    if (screenSize < tinyBody) return {mix(ink.fill, ink.outline, 0.45), ink.outline.faded(0), 0};
    if (screenSize < smallBody) ink.width = 1 / pixelRatio;
    return ink;
}

} // namespace

void ScenePicture::update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera,
                          const Look& look) {
    followScene(index);
    followFrame(frame);
    const Aabb visible = camera.visible().inflated(16 / camera.zoom);
    if (look != look_ || camera.zoom != drawnFor_.zoom || !covered_.contains(visible)) {
        look_ = look;
        drawnFor_ = camera;
        covered_ = visible.inflated(400 / camera.zoom);
        invalidate();
    }
    shift_ = camera.toScreen(drawnFor_.center) - drawnFor_.viewport / 2;
    for (Batch& batch : batches_)
        if (std::exchange(batch.stale, false)) drawBatch(batch, index);
    if (std::exchange(jointsStale_, false)) drawJoints();
}

std::vector<const ScenePicture::Layer*> ScenePicture::layers() const {
    std::vector<const Layer*> layers;
    layers.reserve(batches_.size() + 1);
    for (const Batch& batch : batches_) layers.push_back(&batch.layer);
    layers.push_back(&joints_);
    return layers;
}

void ScenePicture::invalidate() {
    for (Batch& batch : batches_) batch.stale = true;
    jointsStale_ = true;
}

void ScenePicture::followScene(const SceneIndex& index) {
    const Scene before = std::exchange(scene_, index.scene());
    if (!scene_.materials.sameAs(before.materials)) invalidate();
    jointsStale_ |= !scene_.joints.sameAs(before.joints);

    std::vector<std::pair<std::size_t, Key>> arrivals;
    for (const auto& change : scene_.bodies.changesSince(before.bodies)) {
        jointsStale_ = jointsStale_ || !index.jointsOf(change.key).empty();
        if (change.before) {
            Batch& batch = batches_[batchOf_.at(change.key)];
            batch.stale = true;
            if (change.after && !change.moved) continue;
            std::erase(batch.bodies, change.key);
            batchOf_.erase(change.key);
        }
        if (change.after) arrivals.emplace_back(scene_.bodies.indexOf(change.key), change.key);
    }
    if (arrivals.size() > batchSize) return regroup();
    std::ranges::sort(arrivals);
    for (const auto& [place, key] : arrivals) this->place(key, place);
}

void ScenePicture::followFrame(const std::shared_ptr<const Frame>& frame) {
    const std::shared_ptr<const Frame> before = std::exchange(frame_, frame);
    if (frame == before) return;
    if (!frame || !before || frame->bodies.size() != before->bodies.size()) return invalidate();
    jointsStale_ = true;
    for (std::size_t i = 0; i < frame->bodies.size(); ++i) {
        if (frame->bodies[i] == before->bodies[i]) continue;
        for (const Key key : {frame->bodies[i].key, before->bodies[i].key})
            if (const auto batch = batchOf_.find(key); batch != batchOf_.end()) batches_[batch->second].stale = true;
    }
}

void ScenePicture::regroup() {
    batches_.clear();
    for (const scene::Body& body : scene_.bodies) {
        if (batches_.empty() || batches_.back().bodies.size() == batchSize) batches_.emplace_back();
        batches_.back().bodies.push_back(body.key);
        batchOf_[body.key] = batches_.size() - 1;
    }
}

// Every body before `index` has its place already.
void ScenePicture::place(Key body, std::size_t index) {
    const Key previous = index > 0 ? scene_.bodies[index - 1].key : Key::None;
    std::size_t home = index > 0 ? batchOf_.at(previous) : 0;
    if (batches_.empty()) batches_.emplace_back();
    if (batches_[home].bodies.size() >= batchSize && batches_[home].bodies.back() == previous) ++home;
    if (home == batches_.size()) batches_.emplace_back();

    std::vector<Key>& bodies = batches_[home].bodies;
    const auto neighbour = std::ranges::find(bodies, previous);
    bodies.insert(neighbour == bodies.end() ? bodies.begin() : neighbour + 1, body);
    batches_[home].stale = true;
    batchOf_[body] = home;
}

void ScenePicture::drawBatch(Batch& batch, const SceneIndex& index) {
    batch.layer.list.clear();
    batch.layer.revision = ++revisions_;
    const Transform view = drawnFor_.view();
    Painter painter(batch.layer.list, view, look_.pixelRatio);
    for (const Key key : batch.bodies) {
        const SceneIndex::BodyEntry& entry = *index.find(key);
        const auto state = stateOf(*entry.body, frame_.get());
        if (!state || !isVisible(entry, *state, covered_)) continue;

        painter.setMap(view * state->pose());
        const double size = std::max(entry.bounds.size().x, entry.bounds.size().y) * drawnFor_.zoom;
        for (std::size_t i = 0; i < entry.figures.size(); ++i) {
            const Ink ink = inkOf(scene_, *entry.body, entry.body->shapes[i], state->sleeping, look_.palette);
            drawFigure(painter, entry.figures[i], inkAtSize(ink, size, look_.pixelRatio));
            if (look_.pieces) drawCuts(painter, entry.figures[i], ink.outline.faded(0.45));
        }
        if (entry.figures.empty()) drawOrigin(painter, {}, look_.palette.dimText);
    }
}

void ScenePicture::drawJoints() {
    joints_.list.clear();
    joints_.revision = ++revisions_;
    Painter painter(joints_.list, drawnFor_.view(), look_.pixelRatio);
    for (const scene::Joint& joint : scene_.joints) {
        const std::vector<Vec2> places = placesIn(scene_, frame_.get(), joint);
        if (!covered_.overlaps(bounds(places))) continue;
        drawJoint(painter, joint, places, poseIn(scene_, frame_.get(), joint.body1),
                  joint.active ? look_.palette.joint : look_.palette.faintText, look_.palette);
    }
}

void drawHighlight(Painter& painter, const SceneIndex& index, const Frame* frame, const Selection& records,
                   const Aabb& visible, Color color, bool detail, const Palette& palette) {
    const Transform view = painter.map();
    for (const Ref ref : records) {
        if (const scene::Joint* joint = index.scene().joints.find(ref.key))
            drawJoint(painter, *joint, placesIn(index.scene(), frame, *joint),
                      poseIn(index.scene(), frame, joint->body1), color, palette);

        const SceneIndex::BodyEntry* entry = index.find(ref.key);
        const auto state = entry ? stateOf(*entry->body, frame) : std::nullopt;
        if (!state || !isVisible(*entry, *state, visible)) continue;
        painter.setMap(view * state->pose());
        for (std::size_t i = 0; i < entry->figures.size(); ++i) {
            const Figure& figure = entry->figures[i];
            if (detail) drawCuts(painter, figure, color.faded(0.35));
            drawFigure(painter, figure, {color.faded(0), color, detail ? 1.75 : 1.0});
            if (!detail || entry->body->shapes[i].type != scene::ShapeType::Polygon) continue;
            for (const Ring& ring : figure.boundary) {
                Vec2 marked{infinity, infinity};
                for (const Vec2 point : ring)
                    if (length(point - marked) * painter.scale() > 6)
                        drawVertex(painter, marked = point, color, palette);
            }
        }
        if (detail) drawOrigin(painter, {}, color.faded(0.8));
        painter.setMap(view);
    }
}

} // namespace topple
