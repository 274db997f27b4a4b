#include "drawing_order.h"

#include "depth.h"
#include "layers.h"

namespace topple {
namespace {

auto stratumOf(const Scene& scene, const Pile::Item& item) {
    return std::tuple(-item.depth, layerRank(scene, item.layer), item.isBody);
}

double bodyDepth(const Scene& scene, const Frame* frame, const scene::Body& body) {
    const Frame::Body* state = frame ? frame->find(body.key) : nullptr;
    return depthOfLayer(scene, body.layer) + (state ? state->z : body.z);
}

} // namespace

double depthIn(const Scene& scene, const Frame* frame, Ref ref) {
    const scene::Image* image = scene.images.find(ref.key);
    const scene::Body* body = scene.bodies.find(image ? image->body : ref.key);
    return body ? bodyDepth(scene, frame, *body) + (image ? image->z : 0) : depthOf(scene, ref);
}

void DrawingOrder::update(const SceneIndex& index, const std::shared_ptr<const Frame>& frame) {
    const Scene before = std::exchange(scene_, index.scene());
    const std::shared_ptr<const Frame> lastFrame = std::exchange(frame_, frame);
    std::vector<Suspect> suspects;
    suspectRecords(before, suspects);
    suspectLayers(before, suspects);
    if (frame != lastFrame) suspectFrame(lastFrame.get(), index.images(), suspects);
    for (std::size_t i = 0, count = suspects.size(); anyArtApart_ && i < count; ++i)
        for (const scene::Image* art : index.images().artOf(suspects[i].key)) suspects.push_back({art->key});
    place(suspects);
}

DepthRange DrawingOrder::depths() const {
    DepthRange range;
    const auto include = [&](double depth) {
        range = {std::min(range.nearest, depth), std::max(range.farthest, depth)};
    };
    for (const scene::Layer& layer : scene_.layers) include(layer.z);
    if (pile_.size() > 0) {
        include(pile_.batches().front()->items.front().depth);
        include(pile_.batches().back()->items.back().depth);
    }
    return range;
}

void DrawingOrder::suspectRecords(const Scene& before, std::vector<Suspect>& suspects) {
    for (const auto& change : scene_.bodies.changesSince(before.bodies)) suspects.push_back({change.key, change.moved});
    for (const auto& change : scene_.images.changesSince(before.images)) {
        suspects.push_back({change.key, change.moved});
        for (const scene::Image* image : {change.before, change.after}) {
            if (!image || image->body == Key::None) continue;
            pile_.touch(image->body);
            anyArtApart_ |= image->z != 0;
        }
    }
}

void DrawingOrder::suspectLayers(const Scene& before, std::vector<Suspect>& suspects) {
    for (const auto& change : scene_.layers.changesSince(before.layers)) {
        const bool reordered = change.moved || !change.before || !change.after;
        if (!reordered && change.before->z == change.after->z && change.before->hidden == change.after->hidden)
            continue;
        for (const auto& batch : pile_.batches())
            for (const Pile::Item& item : batch->items)
                if (item.layer == change.key) suspects.push_back({item.key, reordered});
    }
}

// Both frames list their bodies in order of key, so one pass finds what has come, gone or moved.
void DrawingOrder::suspectFrame(const Frame* before, const ImageIndex& images, std::vector<Suspect>& suspects) {
    std::span<const Frame::Body> was;
    std::span<const Frame::Body> now;
    if (before) was = before->bodies;
    if (frame_) now = frame_->bodies;
    if (!before || !frame_) pile_.touchAll();
    const auto take = [](std::span<const Frame::Body>& bodies) { return std::exchange(bodies, bodies.subspan(1))[0]; };
    while (!was.empty() || !now.empty()) {
        if (now.empty() || was.empty() || was[0].key != now[0].key) {
            suspects.push_back({take(now.empty() || (!was.empty() && was[0].key < now[0].key) ? was : now).key});
            continue;
        }
        const Frame::Body earlier = take(was);
        const Frame::Body body = take(now);
        if (body == earlier) continue;
        pile_.touch(body.key);
        if (body.z != earlier.z || (anyArtApart_ && !images.artOf(body.key).empty())) suspects.push_back({body.key});
    }
}

std::optional<Pile::Item> DrawingOrder::itemFor(const scene::Image& image) const {
    if (image.body == Key::None) return Pile::Item{image.key, image.layer, depthOfLayer(scene_, image.layer) + image.z};
    const scene::Body* body = image.z == 0 ? nullptr : scene_.bodies.find(image.body);
    if (!body) return std::nullopt;
    return Pile::Item{image.key, body->layer, bodyDepth(scene_, frame_.get(), *body) + image.z};
}

Pile::Item DrawingOrder::itemFor(const scene::Body& body) const {
    return {body.key, body.layer, bodyDepth(scene_, frame_.get(), body), true};
}

void DrawingOrder::place(const std::vector<Suspect>& suspects) {
    const std::size_t many = std::max(Pile::batchSize, pile_.size() / 8);
    std::vector<Pile::Item> arrivals;
    for (const Suspect& suspect : suspects) {
        std::optional<Pile::Item> item;
        if (const scene::Body* body = scene_.bodies.find(suspect.key)) {
            item = itemFor(*body);
        } else if (const scene::Image* image = scene_.images.find(suspect.key)) {
            item = itemFor(*image);
        }
        if (const Pile::Item* held = pile_.find(suspect.key); held && item == *held && !suspect.reordered) {
            pile_.touch(suspect.key);
            continue;
        }
        pile_.remove(suspect.key);
        if (item) arrivals.push_back(*item);
        if (arrivals.size() > many) return rebuild();
    }

    const Pile::Below below = [this](const Pile::Item& a, const Pile::Item& b) {
        if (const auto order = stratumOf(scene_, a) <=> stratumOf(scene_, b); std::is_neq(order))
            return std::is_lt(order);
        return a.isBody ? scene_.bodies.indexOf(a.key) < scene_.bodies.indexOf(b.key)
                        : scene_.images.indexOf(a.key) < scene_.images.indexOf(b.key);
    };
    for (const Pile::Item& item : arrivals)
        if (!pile_.find(item.key)) pile_.insert(item, below);
}

void DrawingOrder::rebuild() {
    std::vector<Pile::Item> items;
    items.reserve(scene_.bodies.size());
    for (const scene::Image& image : scene_.images)
        if (const auto item = itemFor(image)) items.push_back(*item);
    for (const scene::Body& body : scene_.bodies) items.push_back(itemFor(body));
    const auto stratum = [this](const Pile::Item& item) { return stratumOf(scene_, item); };
    if (!std::ranges::is_sorted(items, {}, stratum)) std::ranges::stable_sort(items, {}, stratum);
    pile_ = {};
    for (const Pile::Item& item : items) pile_.append(item);
}

} // namespace topple
