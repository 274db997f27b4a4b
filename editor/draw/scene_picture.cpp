#include "scene_picture.h"

#include "glyphs.h"
#include "image_glyphs.h"
#include "joint_ends.h"
#include "layers.h"

namespace topple {
namespace {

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

    // What names a layer that is not there goes with the base layer.
    std::set<Key> unlisted;
    for (const Pile* pile : {&backdrops_, &bodies_})
        for (const auto& [layer, batches] : pile->byLayer())
            if (!scene_.layers.find(layer)) unlisted.insert(layer);
    sheets_.clear();
    for (const Key layer : unlisted) drawLayer(layer, index);
    for (const scene::Layer& layer : scene_.layers)
        if (!layer.hidden) drawLayer(layer.key, index);
    if (std::exchange(jointsStale_, false)) drawJoints();
    sheets_.push_back(&joints_);
}

void ScenePicture::invalidate() {
    backdrops_.touchAll();
    bodies_.touchAll();
    jointsStale_ = true;
}

void ScenePicture::followScene(const SceneIndex& index) {
    const Scene before = std::exchange(scene_, index.scene());
    if (!scene_.materials.sameAs(before.materials)) invalidate();
    if (std::exchange(index_, &index) != &index) invalidate();
    if (std::exchange(imagesRevision_, index.images().revision()) != index.images().revision()) invalidate();
    jointsStale_ |= !scene_.joints.sameAs(before.joints) || !scene_.layers.sameAs(before.layers);

    const auto bodies = scene_.bodies.changesSince(before.bodies);
    for (const auto& change : bodies) jointsStale_ = jointsStale_ || !index.jointsOf(change.key).empty();
    bodies_.follow(scene_.bodies, bodies, [](const scene::Body&) { return true; });

    const auto images = scene_.images.changesSince(before.images);
    for (const auto& change : images)
        for (const scene::Image* image : {change.before, change.after})
            if (image) bodies_.touch(image->body);
    backdrops_.follow(scene_.images, images, [](const scene::Image& image) { return image.body == Key::None; });
}

void ScenePicture::followFrame(const std::shared_ptr<const Frame>& frame) {
    const std::shared_ptr<const Frame> before = std::exchange(frame_, frame);
    if (frame == before) return;
    jointsStale_ = true;
    if (!frame || !before || frame->bodies.size() != before->bodies.size()) return bodies_.touchAll();
    for (std::size_t i = 0; i < frame->bodies.size(); ++i) {
        if (frame->bodies[i] == before->bodies[i]) continue;
        for (const Key key : {frame->bodies[i].key, before->bodies[i].key}) bodies_.touch(key);
    }
}

void ScenePicture::drawLayer(Key layer, const SceneIndex& index) {
    for (const Pile* pile : {&backdrops_, &bodies_}) {
        const auto batches = pile->byLayer().find(layer);
        if (batches == pile->byLayer().end()) continue;
        for (const auto& batch : batches->second) {
            sheets_.push_back(&batch->sheet);
            if (!std::exchange(batch->stale, false)) continue;
            batch->sheet.list.clear();
            batch->sheet.revision = ++revisions_;
            Painter painter(batch->sheet.list, drawnFor_.view(), look_.pixelRatio);
            pile == &bodies_ ? drawBodies(*batch, painter, index) : drawBackdrops(*batch, painter, index.images());
            batch->sheet.list.groupSprites();
        }
    }
}

void ScenePicture::drawBackdrops(const Pile::Batch& batch, Painter& painter, const ImageIndex& images) const {
    if (!images.shown()) return;
    for (const Key key : batch.records)
        if (covered_.overlaps(images.bounds(key))) drawImage(painter, images, *scene_.images.find(key), look_.palette);
}

bool ScenePicture::drawArt(Key body, const Transform& pose, Painter& painter, const ImageIndex& images) const {
    bool seen = false;
    for (const scene::Image* image : images.artOf(body)) {
        seen = seen || (image->opacity > 0 && !images.bitmap(image->path)->rgba.empty());
        Aabb box;
        for (const Vec2 corner : images.corners(*image)) box.include(pose.point(corner));
        if (!covered_.overlaps(box)) continue;
        painter.setMap(drawnFor_.view() * pose);
        drawImage(painter, images, *image, look_.palette);
    }
    return seen;
}

// The outlines of bodies with art come last, so that neighbours which share a texture are drawn in one go.
void ScenePicture::drawBodies(const Pile::Batch& batch, Painter& painter, const SceneIndex& index) const {
    const Transform view = drawnFor_.view();
    const auto drawShapes = [&](const SceneIndex::BodyEntry& entry, const Frame::Body& state, bool overArt) {
        const double size = std::max(entry.bounds.size().x, entry.bounds.size().y) * drawnFor_.zoom;
        if (overArt && size < smallBody) return;
        painter.setMap(view * state.pose());
        for (std::size_t i = 0; i < entry.figures.size(); ++i) {
            const Ink ink = inkOf(scene_, *entry.body, entry.body->shapes[i], state.sleeping, look_.palette);
            drawFigure(painter, entry.figures[i],
                       overArt ? Ink{ink.fill.faded(0), ink.outline.faded(0.55), 1 / look_.pixelRatio}
                               : inkAtSize(ink, size, look_.pixelRatio));
            if (look_.pieces) drawCuts(painter, entry.figures[i], ink.outline.faded(0.45));
            if (!frame_) drawFlaws(painter, entry.figures[i], look_.palette);
        }
        if (entry.figures.empty()) drawOrigin(painter, {}, look_.palette.dimText);
    };

    const bool anyArt = index.images().shown() && !scene_.images.empty();
    std::vector<std::pair<const SceneIndex::BodyEntry*, Frame::Body>> outlined;
    for (const Key key : batch.records) {
        const SceneIndex::BodyEntry& entry = *index.find(key);
        const auto state = stateOf(*entry.body, frame_.get());
        if (!state) continue;
        const bool hasArt = anyArt && drawArt(key, state->pose(), painter, index.images());
        if (!isVisible(entry, *state, covered_)) continue;
        if (hasArt) {
            outlined.emplace_back(&entry, *state);
        } else {
            drawShapes(entry, *state, false);
        }
    }
    for (const auto& [entry, state] : outlined) drawShapes(*entry, state, true);
}

void ScenePicture::drawJoints() {
    joints_.list.clear();
    joints_.revision = ++revisions_;
    Painter painter(joints_.list, drawnFor_.view(), look_.pixelRatio);
    for (const scene::Joint& joint : scene_.joints) {
        if (isHidden(scene_, {Kind::Joint, joint.key})) continue;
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

        if (const scene::Image* image = ref.kind == Kind::Image ? index.scene().images.find(ref.key) : nullptr) {
            painter.setMap(view * poseIn(index.scene(), frame, image->body));
            painter.strokeRing(index.images().corners(*image), color, detail ? 1.5 : 1.0);
            painter.setMap(view);
        }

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
