#include "scene_picture.h"

#include "depth_bars.h"
#include "glyphs.h"
#include "image_glyphs.h"
#include "joint_ends.h"
#include "layers.h"

namespace topple {
namespace {

/// Screen pixels across, below which a body has a thinner outline, and below which it has none.
constexpr double smallBody = 24;
constexpr double tinyBody = 7;
/// Screen pixels that the camera may pan before the lists are drawn again.
constexpr double leeway = 400;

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

/// What a player would see of a joint: a rope or a rod.
bool isCord(const scene::Joint& joint) {
    return joint.active &&
           (joint.type == scene::JointType::Pulley || (joint.type == scene::JointType::Distance && joint.stiff));
}

/// Draws things that lie at one depth, in one layer.
class PlanePainter {
public:
    /// `covered` is the part of the world that is wanted.
    PlanePainter(Painter& painter, const Aabb& covered, const SceneIndex& index, const Frame* frame, const Look& look)
        : painter_(painter), view_(painter.map()), covered_(covered), index_(index), frame_(frame), look_(look) {}

    // The outlines of bodies with art come last, so that neighbours which share a texture are drawn in one go.
    void draw(std::span<const Pile::Item> items) {
        const bool anyArt = index_.images().shown() && !index_.scene().images.empty();
        std::vector<std::pair<const SceneIndex::BodyEntry*, Frame::Body>> outlined;
        for (const Pile::Item& item : items) {
            if (!item.isBody) {
                if (anyArt) drawApart(*index_.scene().images.find(item.key));
                continue;
            }
            const SceneIndex::BodyEntry& entry = *index_.find(item.key);
            const auto state = stateOf(*entry.body, frame_);
            if (!state) continue;
            const bool hasArt = anyArt && drawArt(*state);
            if (!isVisible(entry, *state, covered_)) continue;
            if (!hasArt) {
                drawShapes(entry, *state, false);
            } else if (forDesigner()) {
                outlined.emplace_back(&entry, *state);
            }
        }
        for (const auto& [entry, state] : outlined) drawShapes(*entry, state, true);
    }

private:
    bool forDesigner() const { return look_.projection != Projection::Perspective; }

    void drawAt(const scene::Image& image, const Transform& pose) {
        Aabb box;
        for (const Vec2 corner : index_.images().corners(image)) box.include(pose.point(corner));
        if (!covered_.overlaps(box)) return;
        painter_.setMap(view_ * pose);
        drawImage(painter_, index_.images(), image, look_.palette);
    }

    /// A backdrop, or art that is not at its body's depth.
    void drawApart(const scene::Image& image) {
        if (image.body == Key::None) return drawAt(image, {});
        if (const auto state = stateOf(*index_.find(image.body)->body, frame_)) drawAt(image, state->pose());
    }

    /// Returns whether it drew any that can be seen.
    bool drawArt(const Frame::Body& body) {
        bool seen = false;
        for (const scene::Image* image : index_.images().artOf(body.key)) {
            seen = seen || (image->opacity > 0 && !index_.images().bitmap(image->path)->rgba.empty());
            if (image->z == 0) drawAt(*image, body.pose());
        }
        return seen;
    }

    void drawShapes(const SceneIndex::BodyEntry& entry, const Frame::Body& state, bool overArt) {
        const double size = std::max(entry.bounds.size().x, entry.bounds.size().y) * view_.xAxis.x;
        if (overArt && size < smallBody) return;
        painter_.setMap(view_ * state.pose());
        const bool dimmed = state.sleeping && forDesigner();
        for (std::size_t i = 0; i < entry.figures.size(); ++i) {
            const Ink ink = inkOf(index_.scene(), *entry.body, entry.body->shapes[i], dimmed, look_.palette);
            drawFigure(painter_, entry.figures[i],
                       overArt ? Ink{ink.fill.faded(0), ink.outline.faded(0.55), 1 / look_.pixelRatio}
                               : inkAtSize(ink, size, look_.pixelRatio));
            if (look_.pieces) drawCuts(painter_, entry.figures[i], ink.outline.faded(0.45));
            if (!frame_ && forDesigner()) drawFlaws(painter_, entry.figures[i], look_.palette);
        }
        if (entry.figures.empty() && forDesigner()) drawOrigin(painter_, {}, look_.palette.dimText);
    }

    Painter& painter_;
    Transform view_;
    Aabb covered_;
    const SceneIndex& index_;
    const Frame* frame_;
    const Look& look_;
};

} // namespace

void ScenePicture::update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera,
                          const Look& look) {
    follow(index, frame);
    const bool perspective = look.projection == Projection::Perspective;
    const Aabb covered = drawnFor_.visible().inflated(leeway / camera.zoom);
    if (look != look_ || camera.zoom != drawnFor_.zoom || !covered.contains(camera.visible()) ||
        (look.projection != Projection::Xy && camera.viewport != drawnFor_.viewport)) {
        look_ = look;
        drawnFor_ = camera;
        invalidate();
    }
    const Vec2 shift = camera.toScreen(drawnFor_.center) - drawnFor_.viewport / 2;
    const bool parallax = std::exchange(shift_, shift) != shift && perspective;

    sheets_.clear();
    for (const auto& batch : order_.pile().batches()) {
        if (std::exchange(batch->stale, false) || (parallax && !batch->flat())) drawBatch(*batch, index);
        batch->sheet.drift = batch->flat() ? driftAt(batch->items.front().depth) : Vec2{};
        sheets_.push_back(&batch->sheet);
    }
    if (std::exchange(jointsStale_, false) || (parallax && cordsDrift_)) drawJoints();
    sheets_.push_back(&joints_);
}

DepthRange ScenePicture::follow(const SceneIndex& index, const std::shared_ptr<const Frame>& frame) {
    const Scene before = std::exchange(scene_, index.scene());
    if (!scene_.materials.sameAs(before.materials)) invalidate();
    if (std::exchange(index_, &index) != &index) invalidate();
    if (std::exchange(imagesRevision_, index.images().revision()) != index.images().revision()) invalidate();
    jointsStale_ |= std::exchange(frame_, frame) != frame;
    jointsStale_ |= !scene_.joints.sameAs(before.joints) || !scene_.layers.sameAs(before.layers);
    if (!jointsStale_ && !scene_.joints.empty())
        for (const auto& change : scene_.bodies.changesSince(before.bodies))
            jointsStale_ = jointsStale_ || !index.jointsOf(change.key).empty();
    order_.update(index, frame);
    return order_.depths();
}

void ScenePicture::invalidate() {
    order_.pile().touchAll();
    jointsStale_ = true;
}

Vec2 ScenePicture::driftAt(double depth) const {
    return look_.projection == Projection::Perspective && inSight(depth) ? shift_ * (perspectiveScale(depth) - 1)
                                                                         : Vec2{};
}

// A flat batch drifts as a whole. One of several depths has each drift drawn in, and so lasts only until the next pan.
void ScenePicture::drawBatch(Pile::Batch& batch, const SceneIndex& index) {
    batch.sheet.list.clear();
    batch.sheet.revision = ++revisions_;
    Painter painter(batch.sheet.list, {}, look_.pixelRatio);
    const bool perspective = look_.projection == Projection::Perspective;
    for (auto next = batch.items.begin(); next != batch.items.end();) {
        const auto first = next;
        next = std::find_if(first, batch.items.end(), [&](const Pile::Item& item) {
            return item.depth != first->depth || item.layer != first->layer;
        });
        const scene::Layer* layer = scene_.layers.find(first->layer);
        if ((layer && layer->hidden) || (perspective && !inSight(first->depth))) continue;
        if (look_.projection == Projection::Xz) {
            drawBars({first, next}, painter, index);
            continue;
        }
        const Camera camera = perspective ? atDepth(drawnFor_, first->depth) : drawnFor_;
        painter.setMap(Transform::pose(batch.flat() ? Vec2{} : driftAt(first->depth), 0) * camera.view());
        const Aabb covered = camera.visible().inflated(leeway / drawnFor_.zoom + 16 / camera.zoom);
        PlanePainter(painter, covered, index, frame_.get(), look_).draw({first, next});
    }
    batch.sheet.list.groupSprites();
}

void ScenePicture::drawBars(std::span<const Pile::Item> items, Painter& painter, const SceneIndex& index) const {
    const Aabb covered = Aabb{{}, drawnFor_.viewport}.inflated(leeway);
    const auto draw = [&](Ref ref) {
        const Aabb bar = barOf(index, frame_.get(), ref, drawnFor_, look_.axis);
        if (covered.overlaps(bar)) drawBar(painter, bar, scene_, ref, look_.palette);
    };
    for (const Pile::Item& item : items) {
        for (const scene::Image* art : index.images().artOf(item.key))
            if (art->z == 0) draw({Kind::Image, art->key});
        draw({item.isBody ? Kind::Body : Kind::Image, item.key});
    }
}

void ScenePicture::drawJoints() {
    joints_.list.clear();
    joints_.revision = ++revisions_;
    cordsDrift_ = false;
    if (!look_.joints || look_.projection == Projection::Xz) return;
    const bool perspective = look_.projection == Projection::Perspective;
    const Aabb covered = drawnFor_.visible().inflated((leeway + 16) / drawnFor_.zoom);
    Painter painter(joints_.list, perspective ? Transform{} : drawnFor_.view(), look_.pixelRatio);
    for (const scene::Joint& joint : scene_.joints) {
        if ((perspective && !isCord(joint)) || isHidden(scene_, {Kind::Joint, joint.key})) continue;
        const std::vector<Vec2> places = placesIn(scene_, frame_.get(), joint);
        if (perspective) {
            drawCord(painter, joint, places);
        } else if (covered.overlaps(bounds(places))) {
            drawJoint(painter, joint, places, poseIn(scene_, frame_.get(), joint.body1),
                      joint.active ? look_.palette.joint : look_.palette.faintText, look_.palette);
        }
    }
}

// An end on the world is at the depth of the other end.
void ScenePicture::drawCord(Painter& painter, const scene::Joint& joint, std::span<const Vec2> places) {
    const std::vector<JointEnd> ends = endsOf(joint);
    for (std::size_t first = 0; first + 1 < places.size(); first += 2) {
        Ring cord;
        for (const std::size_t end : {first, first + 1}) {
            const Key body = ends[ends[end].body == scene::builtin::world ? end ^ 1 : end].body;
            const double depth = depthIn(scene_, frame_.get(), {Kind::Body, body});
            cordsDrift_ |= depth != 0;
            if (inSight(depth)) cord.push_back(atDepth(drawnFor_, depth).toScreen(places[end]) + driftAt(depth));
        }
        painter.strokePath(cord, look_.palette.faintText, std::max(2 * drawnFor_.zoom, 1.0));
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
