#include "listener_matches.h"

namespace topple {
namespace {

namespace builtin = scene::builtin;

std::vector<Key> with(std::vector<Key> tags, Key kind) {
    tags.push_back(kind);
    return tags;
}

bool matches(const scene::Options& options, const std::vector<Key>& tags) {
    const auto has = [&](Key tag) { return std::ranges::find(tags, tag) != tags.end(); };
    return std::ranges::any_of(options.include, has) && std::ranges::none_of(options.exclude, has);
}

bool matchesAny(const scene::Options& options, const std::set<std::vector<Key>>& objects) {
    return std::ranges::any_of(objects, [&](const std::vector<Key>& tags) { return matches(options, tags); });
}

bool mayIgnoreCollisions(const scene::Listener& listener) {
    return listener.event == CbEvent::Pre &&
           (listener.interaction == InteractionType::Collision || listener.interaction == InteractionType::Any) &&
           (listener.oneWay || listener.flag == PreFlag::Ignore || listener.flag == PreFlag::IgnoreOnce);
}

} // namespace

bool hearsOfPairs(const scene::Listener& listener) {
    return listener.event != CbEvent::Wake && listener.event != CbEvent::Sleep && listener.event != CbEvent::Break;
}

bool hearsOfJoints(const scene::Listener& listener) {
    return listener.event == CbEvent::Break || (!hearsOfPairs(listener) && listener.subject == scene::Subject::Joint);
}

std::vector<Ref> matchesOf(const Scene& scene, const scene::Listener& listener, const scene::Options& options) {
    std::vector<Ref> found;
    const auto test = [&](Kind kind, const auto& record, Key any, Key owner = Key::None) {
        if (matches(options, with(record.cbTypes, any))) found.push_back({kind, record.key, owner});
    };
    if (hearsOfJoints(listener)) {
        for (const scene::Joint& joint : scene.joints) test(Kind::Joint, joint, builtin::anyConstraint);
        return found;
    }
    const bool pairs = hearsOfPairs(listener);
    for (const scene::Body& body : scene.bodies) {
        if (pairs || body.type == BodyType::Dynamic) test(Kind::Body, body, builtin::anyBody);
        if (pairs)
            for (const scene::Shape& shape : body.shapes) test(Kind::Shape, shape, builtin::anyShape, body.key);
    }
    if (pairs)
        for (const scene::Compound& compound : scene.compounds) test(Kind::Compound, compound, builtin::anyCompound);
    return found;
}

ListenerMatches::ListenerMatches(Scene scene) : scene_(std::move(scene)) {
    if (scene_.listeners.empty()) return;
    for (const scene::Body& body : scene_.bodies) {
        interactors_.insert(with(body.cbTypes, builtin::anyBody));
        if (body.type == BodyType::Dynamic) dynamicBodies_.insert(with(body.cbTypes, builtin::anyBody));
        for (const scene::Shape& shape : body.shapes) interactors_.insert(with(shape.cbTypes, builtin::anyShape));
    }
    for (const scene::Compound& compound : scene_.compounds)
        interactors_.insert(with(compound.cbTypes, builtin::anyCompound));
    for (const scene::Joint& joint : scene_.joints) joints_.insert(with(joint.cbTypes, builtin::anyConstraint));
}

bool ListenerMatches::any(const scene::Listener& listener, const scene::Options& options) const {
    if (hearsOfPairs(listener)) return matchesAny(options, interactors_);
    return matchesAny(options, hearsOfJoints(listener) ? joints_ : dynamicBodies_);
}

std::set<ListenerMatches::Tags> ListenerMatches::tagsAround(Ref shape) const {
    const scene::Body& body = *scene_.bodies.find(shape.owner);
    std::set<Tags> tags{with(std::ranges::find(body.shapes, shape.key, &scene::Shape::key)->cbTypes, builtin::anyShape),
                        with(body.cbTypes, builtin::anyBody)};
    for (const auto* holder = scene_.compounds.find(body.compound); holder;
         holder = scene_.compounds.find(holder->parent))
        tags.insert(with(holder->cbTypes, builtin::anyCompound));
    return tags;
}

bool ListenerMatches::mayPass(Ref first, Ref second) const {
    const std::set<Tags> a = tagsAround(first);
    const std::set<Tags> b = tagsAround(second);
    return std::ranges::any_of(scene_.listeners, [&](const scene::Listener& listener) {
        return mayIgnoreCollisions(listener) &&
               ((matchesAny(listener.options1, a) && matchesAny(listener.options2, b)) ||
                (matchesAny(listener.options1, b) && matchesAny(listener.options2, a)));
    });
}

} // namespace topple
