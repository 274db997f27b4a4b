#include "event_filter.h"

#include "listener_matches.h"
#include "text.h"

#include <sstream>

namespace topple {
namespace {

std::string shapeId(const scene::Body& body, std::size_t index) {
    return body.shapes[index].id.empty() ? body.id + '/' + std::to_string(index) : body.shapes[index].id;
}

} // namespace

std::string idOf(const Scene& scene, Ref ref) {
    if (const scene::Body* body = ref.kind == Kind::Shape ? scene.bodies.find(ref.owner) : nullptr)
        for (std::size_t i = 0; i < body->shapes.size(); ++i)
            if (body->shapes[i].key == ref.key) return shapeId(*body, i);
    return std::string(scene.idOf(ref.key));
}

void EventFilter::setText(std::string_view text) {
    std::istringstream typed(lowerCase(text));
    words.clear();
    for (std::string word; typed >> word;) words.push_back(word);
}

void EventFilter::setRecords(const Scene& scene, const Selection& records) {
    ids.emplace();
    for (const Ref ref : records) {
        ids->insert(idOf(scene, ref));
        if (ref.kind == Kind::Shape) ids->emplace(scene.idOf(ref.owner));
        if (const scene::Body* body = scene.bodies.find(ref.key))
            for (std::size_t i = 0; i < body->shapes.size(); ++i) ids->insert(shapeId(*body, i));
    }
    ids->erase("");
}

bool EventFilter::passes(const PlayEvent& call) const {
    if (event && call.event != *event) return false;
    if (ids && !ids->contains(call.listener) && !ids->contains(call.first) && !ids->contains(call.second)) return false;
    if (words.empty()) return true;
    const std::string all = lowerCase(call.listener + ' ' + call.first + ' ' + call.second);
    return std::ranges::all_of(words, [&](const std::string& word) { return all.find(word) != std::string::npos; });
}

Selection objectsOf(const Scene& scene, const PlayEvent& call) {
    const auto named = [&](const std::string& id) { return id == call.first || id == call.second; };
    std::vector<Ref> found;
    // A joint may have the same id as a body.
    const auto listener = std::ranges::find(scene.listeners, call.listener, &scene::Listener::id);
    if (listener != scene.listeners.end() && hearsOfJoints(*listener)) {
        for (const scene::Joint& joint : scene.joints)
            if (named(joint.id)) return {{Kind::Joint, joint.key}};
        return {};
    }
    for (const scene::Body& body : scene.bodies) {
        bool concerned = named(body.id);
        for (std::size_t i = 0; i < body.shapes.size(); ++i) concerned = concerned || named(shapeId(body, i));
        if (concerned) found.push_back({Kind::Body, body.key});
    }
    for (const scene::Compound& compound : scene.compounds)
        if (named(compound.id)) found.push_back({Kind::Compound, compound.key});
    return Selection(std::move(found));
}

} // namespace topple
