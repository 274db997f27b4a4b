#pragma once

#include <topple/ids.h>
#include <topple/math.h>

#include <vector>

namespace topple {

/// An InteractionGroup. Two shapes do not interact if the nearest group above them both says `ignore`.
struct GroupDef {
    bool ignore = false;
    GroupId parent{}; ///< Null for a root.
};

/// A view of one group. Each setter throws Error inside a pre-listener.
class Group : public detail::View<Group> {
public:
    bool ignore() const;
    void setIgnore(bool ignore);
    GroupId parent() const;
    /// Throws Error if it would become its own ancestor.
    void setParent(GroupId parent);
};

/// Bodies, joints and other compounds that are handled as one. Each joins by naming it as its compound.
struct CompoundDef {
    CompoundId parent{};           ///< Null for none.
    GroupId group{};               ///< Null for that of its parent.
    std::vector<CbType> cbTypes{}; ///< Besides anyCompound.
    std::uint64_t userData = 0;    ///< For the game; the engine never reads it.
};

/// A view of one compound. Whatever changes it throws Error inside a pre-listener.
class Compound : public detail::View<Compound> {
public:
    CompoundId parent() const;
    /// Throws Error if it would come to contain itself.
    void setParent(CompoundId parent);
    GroupId group() const;
    void setGroup(GroupId group);
    std::vector<CbType> cbTypes() const;
    void setCbTypes(const std::vector<CbType>& cbTypes);
    std::uint64_t userData() const;
    void setUserData(std::uint64_t data);

    /// By index: its own members, and with `nested` those of the compounds inside it too.
    std::vector<BodyId> bodies(bool nested = true) const;
    std::vector<JointId> joints(bool nested = true) const;
    std::vector<CompoundId> compounds(bool nested = true) const;

    /// The centre of mass of all its dynamic bodies, in the world. Throws Error if they have no mass.
    Vec2 center() const;
    /// Moves all its bodies by so many pixels. Throws Error if one is static.
    void translate(Vec2 by);
    /// Turns all its bodies by `angle` radians about a world point. Throws Error if one is static.
    void rotateAbout(Vec2 point, double angle);
    /// Adds a copy with no parent, `offset` pixels away and in the same groups. A joint's reference to a body outside
    /// the compound, even the world body, becomes null, and that joint is inactive until it is mended and switched on.
    CompoundId copy(Vec2 offset = {});
    /// Removes the compound alone, and hands its members to its parent.
    void breakApart();
};

} // namespace topple
