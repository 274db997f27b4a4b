#include "pair_study.h"

#include "engine_answers.h"
#include "joint_ends.h"

namespace topple {
namespace {

Key bodyOf(Ref ref) {
    return ref.kind == Kind::Shape ? ref.owner : ref.key;
}

Interactor interactorOf(const Level& level, Ref ref) {
    return ref.kind == Kind::Shape ? Interactor(level.shape(ref.key)) : Interactor(level.body(ref.key));
}

std::vector<ConvexPiece> piecesOf(const SceneIndex& index, const Frame* frame, Ref ref) {
    const SceneIndex::BodyEntry* entry = index.find(bodyOf(ref));
    const Frame::Body* state = frame ? frame->find(bodyOf(ref)) : nullptr;
    if (!entry || (frame && !state)) return {};
    const Transform pose = state ? state->pose() : poseOf(index.scene(), bodyOf(ref));
    std::vector<ConvexPiece> pieces;
    for (std::size_t i = 0; i < entry->figures.size(); ++i)
        if (ref.kind == Kind::Body || entry->body->shapes[i].key == ref.key)
            std::ranges::move(piecesOf(entry->figures[i], pose), std::back_inserter(pieces));
    return pieces;
}

/// The body with nothing that refers to a record, but for its materials.
scene::Body alone(scene::Body body) {
    body.compound = body.group = body.layer = body.original = Key::None;
    body.cbTypes.clear();
    body.behaviours.clear();
    body.custom.clear();
    for (scene::Shape& shape : body.shapes) {
        shape.group = Key::None;
        shape.cbTypes.clear();
        shape.custom.clear();
        shape.original.reset();
    }
    return body;
}

} // namespace

std::optional<RefPair> pairIn(const Selection& selection) {
    if (selection.size() != 2) return std::nullopt;
    const RefPair pair{*selection.begin(), *std::next(selection.begin())};
    const auto isSolid = [](Ref ref) { return ref.kind == Kind::Body || ref.kind == Kind::Shape; };
    if (!std::ranges::all_of(pair, isSolid) || bodyOf(pair[0]) == bodyOf(pair[1])) return std::nullopt;
    return pair;
}

std::vector<PairContact> contactsBetween(const Space& space, const Level& level, const RefPair& pair) {
    std::vector<PairContact> found;
    for (const Arbiter& arbiter : space.arbiters(interactorOf(level, pair[0]), interactorOf(level, pair[1]))) {
        if (arbiter.type() != InteractionType::Collision || arbiter.ignored()) continue;
        // Swapping the sides turns round both the axes and the impulses, so the numbers stay as they are.
        const bool swapped = arbiter.body1() != level.body(bodyOf(pair[0]));
        std::array shapes{level.keyOf(arbiter.shape1()), level.keyOf(arbiter.shape2())};
        if (swapped) std::swap(shapes[0], shapes[1]);
        for (const Contact& contact : arbiter.contacts())
            found.push_back({contact, swapped ? -arbiter.normal() : arbiter.normal(), shapes});
    }
    // The engine puts the deeper point first, which would shuffle the rows of a resting pair.
    std::ranges::sort(found, {}, [](const PairContact& each) { return cross(each.contact.position, each.normal); });
    return found;
}

std::vector<PairContact> firstContacts(const SceneIndex& index, const RefPair& pair) {
    const Scene& scene = index.scene();
    Scene sample{.materials = scene.materials, .filters = scene.filters, .fluids = scene.fluids};
    sample.space.properties = scene.space.properties;
    sample.space.stepRate = scene.space.stepRate;
    for (const Ref ref : pair)
        if (const scene::Body* body = scene.bodies.find(bodyOf(ref))) sample.bodies.set(alone(*body));
    try {
        Space space(sample.space.properties);
        const Level level(space, sample);
        space.step(level.stepSeconds());
        std::vector<PairContact> contacts = contactsBetween(space, level, pair);
        std::erase_if(contacts, [&](const PairContact& each) {
            const auto verdict = verdictOn(index, {Kind::Shape, each.shapes[0], bodyOf(pair[0])},
                                           {Kind::Shape, each.shapes[1], bodyOf(pair[1])});
            return !verdict || verdict->type != InteractionType::Collision;
        });
        return contacts;
    } catch (const Error&) {
        return {}; // The list of problems says why.
    }
}

std::optional<PairStudy> studyPair(const SceneIndex& index, const Frame* frame, const RefPair& pair,
                                   std::vector<PairContact> contacts) {
    const std::array pieces{piecesOf(index, frame, pair[0]), piecesOf(index, frame, pair[1])};
    std::optional<Separation> separation = separateNearest(pieces[0], pieces[1]);
    if (!separation) return std::nullopt;
    for (PairContact& each : contacts) {
        const std::array point{ConvexPiece{{each.contact.position}}};
        each.features = featuresAt(separateNearest(point, pieces[0])->pieces[1],
                                   separateNearest(point, pieces[1])->pieces[1], each.contact.position, each.normal);
    }
    return PairStudy{pair, std::move(*separation), {pieces[0].size(), pieces[1].size()}, std::move(contacts)};
}

} // namespace topple
