#include "level_index.h"

#include <algorithm>
#include <bit>

namespace topple {
namespace {

template <class Record>
const Record& recordOf(const scene::List<Record>& list, scene::Kind kind, std::string_view id) {
    const auto found = std::ranges::find(list, id, &Record::id);
    if (found == list.end()) throw Error(fmt::format("the level has no {} {}", scene::nameOf(kind), inQuotes(id)));
    return *found;
}

} // namespace

void Level::Index::removeFrom(Space& space) const {
    const auto removeAll = [&](const auto& table) {
        for (const auto& entry : table.entries()) {
            if (entry.owned && space.contains(entry.handle)) space.remove(entry.handle);
        }
    };
    removeAll(listeners);
    removeAll(joints);
    removeAll(bodies);
    removeAll(compounds);
    removeAll(groups);
}

void Level::removeFrom(Space& space) const {
    index_->removeFrom(space);
}

const Scene& Level::scene() const {
    return index_->scene;
}

double Level::stepSeconds() const {
    return 1 / scene().space.stepRate;
}

std::uint64_t Level::hash(const Space& space) const {
    // 64-bit FNV-1a, over each number's bytes from the lowest.
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const auto& entry : index_->bodies.entries()) {
        if (!entry.owned || !space.contains(entry.handle)) continue;
        const Body body = space[entry.handle];
        const Vec2 position = body.position();
        const Vec2 velocity = body.velocity();
        for (const double number :
             {position.x, position.y, body.rotation(), velocity.x, velocity.y, body.angularVel()}) {
            const auto bits = std::bit_cast<std::uint64_t>(number);
            for (unsigned shift = 0; shift < 64; shift += 8) sum = (sum ^ (bits >> shift & 0xFFU)) * 0x100000001B3;
        }
    }
    return sum;
}

BodyId Level::body(std::string_view id) const {
    return index_->bodies.at(id).handle;
}

ShapeId Level::shape(std::string_view id) const {
    return index_->shapes.at(id).handle;
}

JointId Level::joint(std::string_view id) const {
    return index_->joints.at(id).handle;
}

CompoundId Level::compound(std::string_view id) const {
    return index_->compounds.at(id).handle;
}

GroupId Level::group(std::string_view id) const {
    return index_->groups.at(id).handle;
}

CbType Level::cbType(std::string_view id) const {
    return index_->cbTypes.at(id).handle;
}

ListenerId Level::listener(std::string_view id) const {
    return index_->listeners.at(id).handle;
}

Material Level::material(std::string_view id) const {
    for (const scene::Builtin& builtin : scene::builtins()) {
        if (builtin.kind == scene::Kind::Material && builtin.id == id) return scene().material(builtin.key);
    }
    return recordOf(scene().materials, scene::Kind::Material, id).properties;
}

Filter Level::filter(std::string_view id) const {
    return recordOf(scene().filters, scene::Kind::Filter, id).properties;
}

Fluid Level::fluid(std::string_view id) const {
    return recordOf(scene().fluids, scene::Kind::Fluid, id).properties;
}

std::vector<BodyId> Level::bodiesWith(std::string_view cbType) const {
    const scene::Key tag = index_->cbTypes.at(cbType).key;
    const auto isTagged = [&](const auto& record) { return std::ranges::count(record.cbTypes, tag) > 0; };
    const auto shapeIsTagged = [&](const scene::Shape& shape) {
        return tag == scene::builtin::anyShape || isTagged(shape);
    };
    std::vector<BodyId> found;
    for (const scene::Body& record : scene().bodies) {
        if (tag == scene::builtin::anyBody || isTagged(record) || std::ranges::any_of(record.shapes, shapeIsTagged))
            found.push_back(body(record.key));
    }
    return found;
}

PreHandler Level::preHandler(std::string_view id) const {
    const scene::Listener* listener = scene().listeners.find(index_->listeners.at(id).key);
    if (!listener || listener->event != CbEvent::Pre)
        throw Error(fmt::format("the level has no pre-listener {}", inQuotes(id)));
    return answerOf(*listener);
}

ListenerId Level::listener(scene::Key key) const {
    return index_->listeners[key];
}

BodyId Level::body(scene::Key key) const {
    return index_->bodies[key];
}

ShapeId Level::shape(scene::Key key) const {
    return index_->shapes[key];
}

JointId Level::joint(scene::Key key) const {
    return index_->joints[key];
}

scene::Key Level::keyOf(Interactor interactor) const {
    if (interactor.shape) return index_->shapes.keyOf(interactor.shape);
    return interactor.body ? index_->bodies.keyOf(interactor.body) : index_->compounds.keyOf(interactor.compound);
}

scene::Key Level::keyOf(JointId joint) const {
    return index_->joints.keyOf(joint);
}

std::string Level::idOf(Interactor interactor) const {
    if (interactor.shape) return index_->shapes.idOf(interactor.shape);
    return interactor.body ? index_->bodies.idOf(interactor.body) : index_->compounds.idOf(interactor.compound);
}

std::string Level::idOf(JointId joint) const {
    return index_->joints.idOf(joint);
}

std::string Level::idOf(ListenerId listener) const {
    return index_->listeners.idOf(listener);
}

} // namespace topple
