#pragma once

#include <topple/scene.h>
#include <topple/space.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

class Level;

/// Where and how a Level goes into a Space.
struct Placement {
    /// Pixels added to each body's position, and to each anchor on the world body.
    /// A symbolic joint's parameters stay as they are.
    Vec2 offset{};
    /// A level in the same Space whose CbTypes and listeners serve for those of the same id here, so that the two
    /// hear of each other's objects. Removing that level removes those listeners, so keep it for as long as any level
    /// borrows from it; a scene with no bodies will do. Null, this level has its own.
    const Level* sharing = nullptr;
};

/// A Scene that has been placed in a Space: which handle each id became, and back.
///
///     const Scene scene = loadScene("cave.topplebin");
///     Space space(scene.space.properties);
///     const Level level(space, scene);
///     space.setHandler(level.listener("ouch"), [&](const Callback& call) { hurt(level.idOf(call.first)); });
///     space.step(level.stepSeconds());
///
/// It keeps no hold on the Space, so it is cheap to copy and holds for copies of that Space too.
/// A handle that it gives is stale if the object has since been removed.
class Level {
public:
    /// Adds the scene's objects and listeners, in its order, and leaves the Space's settings alone.
    /// Throws Error, naming the object by id, for a dangling reference, a cycle, and whatever the Space would refuse
    /// now or on its next step. What had been added by then is removed.
    Level(Space& space, const Scene& scene, const Placement& placement = {});

    /// Makes the same change to the Space, and to scene(), as leads from `before` to `after`. Only the values that
    /// differ are set, so all else runs on as it was; docs/runtime.md has the details. Other copies of the Level
    /// stay as they are. Throws Error as the constructor does, and then changes nothing. Not for a pre-listener.
    void update(Space& space, const Scene& before, const Scene& after);

    /// Removes what is left of it, but for listeners that it borrowed.
    void removeFrom(Space& space) const;

    const Scene& scene() const;
    /// The length of the scene's step.
    double stepSeconds() const;
    /// Sums up the bits of the position, rotation and velocities of each of its bodies that is left, as `topple run`
    /// does. It is comparable within one release.
    std::uint64_t hash(const Space& space) const;

    // Each of these throws Error if the scene has no such id. Built-in ids such as "world" and "wood" are known.
    BodyId body(std::string_view id) const;
    /// A shape with no id goes by "BODY/INDEX".
    ShapeId shape(std::string_view id) const;
    JointId joint(std::string_view id) const;
    CompoundId compound(std::string_view id) const;
    GroupId group(std::string_view id) const;
    CbType cbType(std::string_view id) const;
    /// For Space::setHandler and Space::setPreHandler.
    ListenerId listener(std::string_view id) const;
    Material material(std::string_view id) const;
    Filter filter(std::string_view id) const;
    Fluid fluid(std::string_view id) const;

    /// The bodies that the scene gives that CbType, on themselves or on a shape, in its order. Some may since have been
    /// removed. Throws Error if there is no such CbType.
    std::vector<BodyId> bodiesWith(std::string_view cbType) const;

    /// The handler that a pre-listener started with, from its `flag` or `oneWay`, for a game's own to fall back on.
    /// It is never empty. Throws Error if there is no pre-listener of that id.
    PreHandler preHandler(std::string_view id) const;

    // Each of these gives a null handle if the scene has no such key.
    BodyId body(scene::Key key) const;
    ShapeId shape(scene::Key key) const;
    JointId joint(scene::Key key) const;
    ListenerId listener(scene::Key key) const;

    // These give None or "" for an object that this level did not place, and still know one that has been removed.
    scene::Key keyOf(Interactor interactor) const;
    scene::Key keyOf(JointId joint) const;
    std::string idOf(Interactor interactor) const;
    std::string idOf(JointId joint) const;
    std::string idOf(ListenerId listener) const;

private:
    struct Index;
    class Builder;
    class Updater;
    std::shared_ptr<Index> index_; ///< It is changed only while no other Level has it.
};

} // namespace topple
