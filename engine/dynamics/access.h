#pragma once

#include "world.h"

// The door between the public handles and the records. Every check here throws Error.
namespace topple::detail {

struct Access {
    template <class Object>
    static Object view(World& world, Id<Object> id, bool readOnly = false) {
        Object object;
        object.world_ = {world, readOnly};
        object.id_ = id;
        return object;
    }
    static Arbiter arbiter(World& world, Index pair) {
        Arbiter arbiter;
        arbiter.world_ = &world;
        arbiter.pair_ = pair;
        arbiter.era_ = world.era;
        return arbiter;
    }
};

inline const auto& recordsOf(const World& world, BodyId) {
    return world.bodies;
}
inline const auto& recordsOf(const World& world, ShapeId) {
    return world.shapes;
}
inline const auto& recordsOf(const World& world, JointId) {
    return world.joints;
}
inline const auto& recordsOf(const World& world, CompoundId) {
    return world.compounds;
}
inline const auto& recordsOf(const World& world, GroupId) {
    return world.groups;
}
inline const auto& recordsOf(const World& world, ListenerId) {
    return world.listeners;
}

inline Subject subjectOf(BodyId id) {
    return {"body", id.index};
}
inline Subject subjectOf(ShapeId id) {
    return {"shape", id.index};
}
inline Subject subjectOf(JointId id) {
    return {"joint", id.index};
}
inline Subject subjectOf(CompoundId id) {
    return {"compound", id.index};
}
inline Subject subjectOf(GroupId id) {
    return {"group", id.index};
}
inline Subject subjectOf(ListenerId id) {
    return {"listener", id.index};
}

template <class Object>
bool holds(const World& world, Id<Object> id) {
    const auto& records = recordsOf(world, id);
    return id && id.index < records.extent() && records[id.index].generation == id.generation;
}

[[noreturn]] void refuseHandle(Subject subject, bool null);
void requireIdle(const World& world, Subject subject);

/// Returns what `work` does, and puts the subject's name before any Error from it.
template <class Work>
auto onBehalfOf(Subject subject, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        refuse(subject, error.what());
    }
}

template <class Object>
Index indexOf(const World* world, Id<Object> id) {
    if (world == nullptr || !holds(*world, id)) refuseHandle(subjectOf(id), !id);
    return id.index;
}

/// None for a null handle.
template <class Object>
Index optionalIndexOf(const World* world, Id<Object> id) {
    return id ? indexOf(world, id) : none;
}

/// As `indexOf`, for something that is about to be changed.
template <class Object>
Index indexToChange(const World* world, Id<Object> id) {
    const Index index = indexOf(world, id);
    requireIdle(*world, subjectOf(id));
    if constexpr (std::is_same_v<Object, Body>)
        if (index == State::worldBody)
            refuse({"the world body"}, "it cannot be changed; add a static body of your own");
    return index;
}

/// The handles of the records that are in use, from index `first`.
template <class Handle, class Records>
std::vector<Handle> handlesIn(const Records& records, Index first = 0) {
    std::vector<Handle> handles;
    for (Index index = first; index < records.extent(); ++index)
        if (records[index].generation != 0) handles.push_back({index, records[index].generation});
    return handles;
}

/// The handles of those records, by index and each once.
template <class Handle, class Records>
std::vector<Handle> handlesOf(const Records& records, std::vector<Index> indices) {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    std::vector<Handle> handles;
    handles.reserve(indices.size());
    for (const Index index : indices) handles.push_back({index, records[index].generation});
    return handles;
}

/// The shapes of a shape, a body or a compound.
std::vector<Index> shapesOf(const World& world, Interactor interactor);

/// Whether users see the pair: once it has touched, or while it is being asked about.
bool hasArbiter(const World& world, Index pair);

void check(Subject subject, const Material& material);

} // namespace topple::detail
