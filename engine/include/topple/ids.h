#pragma once

#include <compare>
#include <cstdint>

namespace topple {

/// A handle to an object in a Space, valid in every copy of that Space. The default one is null.
/// Once its object is removed a handle is stale, and using it throws Error. In any other Space, or in a copy older
/// than its object, it may name some other object.
template <class Object>
struct Id {
    std::uint32_t index = 0;      ///< Small and dense, so it can index a game's own arrays. Reused after removal.
    std::uint32_t generation = 0; ///< Tells apart the objects that have had this index.

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

using BodyId = Id<class Body>;
using ShapeId = Id<class Shape>;
using JointId = Id<class Joint>;
using CompoundId = Id<class Compound>;
using GroupId = Id<class Group>;
using ListenerId = Id<struct ListenerTag>;

/// A shape, a body or a compound: whatever can be one side of an interaction. At most one member is set.
struct Interactor {
    ShapeId shape;
    BodyId body;
    CompoundId compound;

    constexpr Interactor() = default;
    constexpr Interactor(ShapeId id) : shape(id) {}
    constexpr Interactor(BodyId id) : body(id) {}
    constexpr Interactor(CompoundId id) : compound(id) {}

    explicit constexpr operator bool() const { return shape || body || compound; }
    friend constexpr auto operator<=>(const Interactor&, const Interactor&) = default;
};

/// A tag that listeners match. Space::addCbType makes one; passing a Space the default one throws Error.
struct CbType {
    std::uint32_t index = 0;

    friend constexpr auto operator<=>(const CbType&, const CbType&) = default;
};

/// The tags that every object of a kind carries without being given them.
inline constexpr CbType anyBody{1};
inline constexpr CbType anyShape{2};
inline constexpr CbType anyCompound{3};
inline constexpr CbType anyConstraint{4};

namespace detail {
struct World;
struct Access;

[[noreturn]] void refuseConstSpace();

/// A view's pointer to its Space. A view's setters see it as not const, and so pass through the check.
class WorldPointer {
public:
    WorldPointer() = default;
    WorldPointer(World& world, bool readOnly) : world_(&world), readOnly_(readOnly) {}

    operator World*() const { return world_; }
    operator World*() {
        if (readOnly_) refuseConstSpace();
        return world_;
    }
    World* operator->() const { return *this; }
    World* operator->() { return *this; }

private:
    World* world_ = nullptr;
    bool readOnly_ = false;
};

/// What `space[id]` returns. A view holds no state of its own: use it while its Space lives and is not moved.
/// Each call throws Error once the object has been removed.
template <class Object>
class View { // NOLINT(bugprone-crtp-constructor-accessibility): it never casts itself to Object.
public:
    Id<Object> id() const { return id_; }

protected:
    WorldPointer world_;
    Id<Object> id_;

    friend Access;
};
} // namespace detail

} // namespace topple
