#include "refinement.h"

#include "operations.h"

// A contact is a spring as stiff as its two bodies' masses allow, so it sinks under a load of many times their
// weight, and a tall stack sways and buckles. A small island that bears such a load is given more sub-steps of its
// own. A large one is not, since its cost would then grow with the square of its depth.
namespace topple::detail {
namespace {

/// An island is refined once a contact would sink by this many pixels, and so that it then sinks by a quarter of it.
constexpr double mostSink = 0.12;
/// The most contacts and joints in a refined island, and the most work: its contacts times its multiple of the
/// sub-steps, where a joint costs as much as eight.
constexpr std::size_t mostConstraints = 512, mostWork = 768;
/// A sink of this many pixels is plain to see, and worth this many times the work.
constexpr double plainSink = 0.5;
constexpr std::size_t plainSinkWork = 5;
/// px/s. The load on a faster body is an impact, which is over before refining could help.
constexpr double mostSpeed = 120;
/// In steps: how often loads are looked at, and for how long a verdict on an island stands.
constexpr std::uint32_t surveyInterval = 4, verdictSteps = 64;

class Refiner {
public:
    explicit Refiner(World& world)
        : world_(world),
          now_(static_cast<std::uint32_t>(world.stepCount)),
          firstMark_(newMark(world)),
          omega_(Solver::contactPhase * world.def.substeps / world.stepSeconds) {}

    void run() {
        Scratch& scratch = world_.scratch;
        world_.refinedBodies.listInto(scratch.bodies);
        world_.refinedBodies.clear();
        for (const Index body : scratch.bodies) consider(body);
        if (now_ % surveyInterval != 2) return;
        for (const Index index : scratch.levels[0].pairs) {
            const Pair& pair = world_.pairs[index];
            if (pair.collides() && world_.contacts[pair.record].separation[0] < -mostSink / 2 &&
                sinkOf(pair) > mostSink)
                consider(pair.body[1]);
        }
    }

private:
    /// How far the contact would sink at level 0.
    double sinkOf(const Pair& pair) const {
        const Motion& a = world_.motions[pair.body[0]];
        const Motion& b = world_.motions[pair.body[1]];
        const Vec2 relative = b.velocity - a.velocity;
        if (dot(relative, relative) > mostSpeed * mostSpeed) return 0;
        const ContactLoads& force = world_.contacts[pair.record].force;
        return (force.normal[0] + force.normal[1]) * (a.invMass + b.invMass) / (omega_ * omega_);
    }

    bool stands(const Verdict& verdict) const { return verdict.level != 0 && now_ - verdict.since < verdictSteps; }
    bool tooLarge(Index body) const {
        return world_.bodies[body].verdict.level < 0 && stands(world_.bodies[body].verdict);
    }

    void consider(Index start) {
        if (world_.scratch.marks[start] > firstMark_ || tooLarge(start)) return;
        if (!world_.motions[start].dynamic() || !world_.awakeBodies.contains(start)) return;
        const bool small = survey(start);
        const Islands& island = world_.scratch.candidate;
        const Verdict verdict = small ? judge(island) : Verdict{tooLargeSince_, -1};
        for (const Index body : island.bodies) world_.bodies[body].verdict = verdict;
        if (verdict.level <= 0) return;

        Islands& level = world_.scratch.levels[static_cast<std::size_t>(verdict.level)];
        for (const Index body : island.bodies) world_.refinedBodies.insert(body);
        for (const auto list : {&Islands::bodies, &Islands::pairs, &Islands::joints})
            (level.*list).insert((level.*list).end(), (island.*list).begin(), (island.*list).end());
    }

    /// Lists the body's island, unless it is too large.
    bool survey(Index start) {
        const std::uint32_t mark = newMark(world_);
        auto& [bodies, pairs, joints] = world_.scratch.candidate;
        bodies.clear();
        pairs.clear();
        joints.clear();
        bool small = true;
        tooLargeSince_ = now_;
        const auto reach = [&](Index body) {
            if (!world_.motions[body].dynamic() || world_.scratch.marks[body] == mark) return;
            // A verdict that is only passed on keeps its date, or neighbours would renew each other's for ever.
            if (tooLarge(body)) tooLargeSince_ = world_.bodies[body].verdict.since;
            small = small && !tooLarge(body);
            world_.scratch.marks[body] = mark;
            if (!tooLarge(body)) bodies.push_back(body);
        };
        reach(start);
        for (std::size_t next = 0; small && next < bodies.size(); ++next) {
            world_.forEachPair(bodies[next], [&](Index pair, Index otherSide) {
                if (!world_.pairs[pair].collides()) return;
                if (otherSide == 0) pairs.push_back(pair);
                reach(world_.pairs[pair].body[otherSide]);
            });
            world_.forEachJoint(bodies[next], [&](Index joint) {
                if (!world_.links[joint].active || joints.size() > mostConstraints ||
                    std::ranges::count(joints, joint) > 0)
                    return;
                joints.push_back(joint);
                world_.forEachBodyOfJoint(joint, reach);
            });
            small = small && pairs.size() + joints.size() <= mostConstraints;
        }
        return small;
    }

    /// A level falls only after a while, or a stack would bob between two of them.
    Verdict judge(const Islands& island) const {
        double sink = 0;
        for (const Index pair : island.pairs) sink = std::max(sink, sinkOf(world_.pairs[pair]));
        Verdict verdict{now_, 0};
        for (double borne = mostSink; sink > borne && verdict.level + 1 < std::ssize(world_.scratch.levels); borne *= 4)
            verdict.level += verdict.level == 0 ? 2 : 1;
        for (const Index body : island.bodies)
            if (const Verdict& old = world_.bodies[body].verdict; stands(old) && old.level > verdict.level)
                verdict = old;
        const int wanted = verdict.level;
        const std::size_t contacts = island.pairs.size() / (sink > plainSink ? plainSinkWork : 1);
        while (verdict.level > 0 && (contacts + 8 * island.joints.size()) << verdict.level > mostWork) --verdict.level;
        return wanted > 0 && verdict.level == 0 ? Verdict{now_, -1} : verdict;
    }

    World& world_;
    std::uint32_t now_;
    std::uint32_t tooLargeSince_ = 0; ///< Of the last survey that failed.
    std::uint32_t firstMark_;
    double omega_;
};

} // namespace

void sortIntoLevels(World& world) {
    for (Islands& level : world.scratch.levels)
        for (std::vector<Index>* list : {&level.bodies, &level.pairs, &level.joints}) list->clear();
    auto& [bodies, pairs, joints] = world.scratch.levels[0];
    world.awakeContacts.listInto(pairs);
    world.awakeJoints.listInto(joints);
    Refiner(world).run();

    const auto refined = [&](Index body) { return world.refinedBodies.contains(body); };
    world.awakeBodies.listInto(bodies);
    std::erase_if(bodies, [&](Index body) { return !world.motions[body].dynamic() || refined(body); });
    if (world.refinedBodies.empty()) return;
    std::erase_if(pairs, [&](Index pair) { return refined(world.pairs[pair].body[1]); });
    std::erase_if(joints, [&](Index joint) {
        bool inside = false;
        world.forEachBodyOfJoint(joint, [&](Index body) { inside = inside || refined(body); });
        return inside;
    });
}

} // namespace topple::detail
