#pragma once

#include <topple/body.h>
#include <topple/compound.h>
#include <topple/debug_draw.h>
#include <topple/error.h>
#include <topple/joint.h>
#include <topple/listener.h>
#include <topple/query.h>

namespace topple {

/// The milliseconds that each phase of a step took.
struct StepProfile {
    double broadPhase = 0;  ///< Finding the pairs that are near.
    double narrowPhase = 0; ///< Their contacts, pre-listeners and fluids.
    double solve = 0;       ///< Contacts and joints.
    double move = 0;        ///< New poses and boxes, and continuous collision.
    double sleep = 0;
    double callbacks = 0; ///< Listeners, with the time in their handlers.
};

/// Starts `job` on another thread and returns at once. The job may start late, even after the Space is gone.
using JobLauncher = std::function<void(std::function<void()> job)>;

/// A world of bodies, joints and listeners.
///
/// It is a value: a copy goes on to give the same bits as its original, on any machine and with any number of
/// threads. A copy shares its original's handlers and starts with one thread; assignment keeps the target's threads.
/// A Space that has been moved from may only be assigned to or destroyed. Copying or assigning throws Error
/// inside a pre-listener.
///
/// A call throws Error for a value outside its range, and for a stale or null handle unless it says otherwise.
/// Whatever changes the Space throws Error inside a pre-listener. Several threads may read it while none changes it.
class Space {
public:
    explicit Space(const SpaceDef& def = {});
    Space(const Space& other);
    Space(Space&& other) noexcept;
    Space& operator=(const Space& other);
    Space& operator=(Space&& other) noexcept(false);
    ~Space();

    /// Advances by `seconds`, from 0 to 10, then calls the handlers. A step under 1e-9 does nothing.
    /// Throws Error, before anything has moved, for a dynamic body that lacks the mass or inertia that it needs and
    /// for an active joint with no dynamic body. If handlers throw, the step and the other handlers still finish,
    /// and the first exception is then rethrown.
    void step(double seconds);
    /// The steps taken.
    std::uint64_t stepCount() const;
    /// The seconds simulated.
    double elapsed() const;

    SpaceDef def() const;
    /// Wakes every body.
    void set(const SpaceDef& def);
    /// px/s². Changing it wakes every body.
    Vec2 gravity() const;
    void setGravity(Vec2 gravity);

    /// A dynamic body may lack shapes, and so mass, until the next step.
    BodyId addBody(const BodyDef& def = {});
    /// Throws Error if it is active and a body is null.
    JointId addJoint(const Constraint& constraint, const JointSettings& settings = {});
    CompoundId addCompound(const CompoundDef& def = {});
    GroupId addGroup(const GroupDef& def = {});
    /// It lasts as long as the Space.
    CbType addCbType();
    /// Each of these throws Error for an event that its kind of listener cannot hear.
    ListenerId addListener(BodyListener listener);
    ListenerId addListener(JointListener listener);
    /// Pairs that already touch count as beginning in the next step.
    ListenerId addListener(InteractionListener listener);
    ListenerId addListener(PreListener listener);
    /// An empty handler silences the listener. Throws Error for a pre-listener.
    void setHandler(ListenerId id, Handler handler);
    /// Throws Error for any other listener.
    void setPreHandler(ListenerId id, PreHandler handler);

    /// Removes its shapes, and every joint that uses it. Throws Error for the world body.
    void remove(BodyId id);
    /// Throws Error on a static body.
    void remove(ShapeId id);
    void remove(JointId id);
    /// Removes everything in it.
    void remove(CompoundId id);
    /// Whatever was in it passes to its parent.
    void remove(GroupId id);
    void remove(ListenerId id);
    /// Removes every object and listener, without callbacks. Settings, CbTypes, world() and the clock stay.
    void clear();

    /// Whether the handle is neither null nor stale.
    bool contains(BodyId id) const;
    bool contains(ShapeId id) const;
    bool contains(CompoundId id) const;
    bool contains(Interactor interactor) const;
    bool contains(JointId id) const;
    bool contains(GroupId id) const;
    bool contains(ListenerId id) const;

    /// A view, which checks the handle here and on each use. One from a const Space throws Error for any change.
    Body operator[](BodyId id);
    Shape operator[](ShapeId id);
    Joint operator[](JointId id);
    Compound operator[](CompoundId id);
    Group operator[](GroupId id);
    const Body operator[](BodyId id) const;
    const Shape operator[](ShapeId id) const;
    const Joint operator[](JointId id) const;
    const Compound operator[](CompoundId id) const;
    const Group operator[](GroupId id) const;

    /// The static body at the origin, for joints to hold on to. It has no shapes, and cannot be changed.
    BodyId world() const;
    /// All but the world body, by index.
    std::vector<BodyId> bodies() const;
    /// The dynamic bodies that are not asleep, and the kinematic ones that are moving.
    std::vector<BodyId> awakeBodies() const;
    /// By index: those that have reached the coordinate limit. It looks at every body.
    std::vector<BodyId> parkedBodies() const;
    /// By index, inactive ones included.
    std::vector<JointId> joints() const;
    /// By index, nested ones included.
    std::vector<CompoundId> compounds() const;
    std::vector<GroupId> groups() const;
    std::vector<ListenerId> listeners() const;
    /// The interactions of the last step, sleeping ones included.
    std::vector<Arbiter> arbiters() const;
    /// Those between two objects, as in a callback. None if either has been removed.
    std::vector<Arbiter> arbiters(Interactor first, Interactor second) const;
    /// What the two would do if they met, wherever they are now, and the rule that decides it.
    Interaction interaction(ShapeId first, ShapeId second) const;

    // Queries work in world pixels and see every change at once. They list each object once, by index, and casts
    // list their hits nearest first. A shape's edge counts as part of it.
    std::vector<ShapeId> shapesAt(Vec2 point, const QueryFilter& filter = {}) const;
    std::vector<BodyId> bodiesAt(Vec2 point, const QueryFilter& filter = {}) const;
    std::vector<ShapeId> shapesIn(const Probe& probe, Overlap overlap = Overlap::Touching,
                                  const QueryFilter& filter = {}) const;
    /// A body is contained when all its shapes that pass the filter are.
    std::vector<BodyId> bodiesIn(const Probe& probe, Overlap overlap = Overlap::Touching,
                                 const QueryFilter& filter = {}) const;
    /// The shapes of other bodies that touch this one's.
    std::vector<ShapeId> shapesTouching(BodyId body, const QueryFilter& filter = {}) const;
    /// The nearest hit, if any. A ray that starts inside a shape hits its way out only if it is `inner`.
    std::optional<RayHit> rayCast(const Ray& ray, const QueryFilter& filter = {}) const;
    /// A concave shape is hit each time that the ray enters it.
    std::vector<RayHit> rayCastAll(const Ray& ray, const QueryFilter& filter = {}) const;
    /// The earliest hit, if any.
    std::optional<SweepHit> shapeCast(const Sweep& sweep, const QueryFilter& filter = {}) const;
    /// The first hit on each shape.
    std::vector<SweepHit> shapeCastAll(const Sweep& sweep, const QueryFilter& filter = {}) const;
    /// Between their nearest shapes. Throws Error if either has no shape that passes the filter.
    Distance distance(Interactor first, Interactor second, const QueryFilter& filter = {}) const;

    /// Draws the Space as it stands, on the calling thread.
    void draw(DebugDraw& canvas, const DebugOptions& options = {}) const;

    /// Steps with `count` threads, from 1 to 64, the caller's among them. The others come from `launcher`,
    /// or from a pool of the Space's own. The results do not depend on it.
    void setThreads(int count, JobLauncher launcher = {});
    /// Of the last step; all 0 before the first.
    StepProfile profile() const;
    /// The heap that it holds, in bytes, counting geometry that it shares with copies.
    std::size_t bytes() const;

private:
    std::unique_ptr<detail::World> world_;
};

} // namespace topple
