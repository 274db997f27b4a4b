#include "nesting.h"

namespace topple {
namespace {

template <class Record>
Key keyIn(const scene::List<Record>& list, Key key, Key Record::* member) {
    const Record* record = list.find(key);
    return record ? record->*member : Key::None;
}

template <class Record>
Key ifListed(const scene::List<Record>& list, Key key) {
    return key != Key::None && list.find(key) ? key : Key::None;
}

} // namespace

Key holderOf(const Scene& scene, Ref ref) {
    switch (ref.kind) {
    case Kind::Compound: return ifListed(scene.compounds, keyIn(scene.compounds, ref.key, &scene::Compound::parent));
    case Kind::Body: return ifListed(scene.compounds, keyIn(scene.bodies, ref.key, &scene::Body::compound));
    case Kind::Joint: return ifListed(scene.compounds, keyIn(scene.joints, ref.key, &scene::Joint::compound));
    case Kind::Image: return ifListed(scene.bodies, keyIn(scene.images, ref.key, &scene::Image::body));
    case Kind::Group: return ifListed(scene.groups, keyIn(scene.groups, ref.key, &scene::Group::parent));
    case Kind::Shape: return ifListed(scene.bodies, ref.owner);
    default: return Key::None;
    }
}

std::vector<Ref> holdersOf(const Scene& scene, Ref ref) {
    std::vector<Ref> holders;
    for (Key key = holderOf(scene, ref); key != Key::None; key = holderOf(scene, holders.back())) {
        if (std::ranges::find(holders, key, &Ref::key) != holders.end()) break;
        holders.push_back({scene.kindOf(key), key});
    }
    return holders;
}

Ref wholeOf(const Scene& scene, Ref ref, const Selection& entered) {
    for (const Ref holder : holdersOf(scene, ref)) {
        if (entered.contains(holder)) break;
        if (holder.kind == Kind::Compound) ref = holder;
    }
    return ref;
}

bool liesInAny(const Scene& scene, Ref ref, const Selection& holders) {
    return std::ranges::any_of(holdersOf(scene, ref), [&](Ref holder) { return holders.contains(holder); });
}

bool liesInAnother(const Scene& scene, Ref ref, const Selection& holders) {
    return std::ranges::any_of(holdersOf(scene, ref),
                               [&](Ref holder) { return holder != ref && holders.contains(holder); });
}

Key originalOf(const Scene& scene, Ref ref) {
    switch (ref.kind) {
    case Kind::Compound: return keyIn(scene.compounds, ref.key, &scene::Compound::original);
    case Kind::Body: return keyIn(scene.bodies, ref.key, &scene::Body::original);
    case Kind::Joint: return keyIn(scene.joints, ref.key, &scene::Joint::original);
    case Kind::Image: return keyIn(scene.images, ref.key, &scene::Image::original);
    default: return Key::None;
    }
}

} // namespace topple
