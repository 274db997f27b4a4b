#include "operations.h"

// An assembly is a set of joints that share dynamic bodies. The direct solver holds one exactly but costs about ten
// times what the wide solver does, so it takes those that iteration would let stretch, and the rest while they are few.
namespace topple::detail {
namespace {

/// With no more active joints than this, all assemblies are solved directly.
constexpr std::size_t fewJoints = 128;
/// An assembly is hard if it hangs from something, or weighs this many times its lightest body.
constexpr double hardMassRatio = 25;
/// The most multiplications that factoring may take: for each row, or else in all. A wide mesh takes more.
constexpr double workForEachRow = 600;
constexpr double workInAll = 100'000;

class Planner {
public:
    explicit Planner(World& world) : world_(world), order_(world.scratch.island), reached_(world.scratch.found) {
        reached_.assign(world.joints.extent(), none);
    }

    void plan() {
        const auto activeJoints = static_cast<std::size_t>(std::ranges::count_if(world_.links, &Link::active));
        for (Index joint = 0; joint < world_.joints.extent(); ++joint) {
            if (!world_.links[joint].active || reached_[joint] != none) continue;
            // Reverse Cuthill-McKee: breadth first from a far end, then backwards, keeps the matrix narrow.
            spreadFrom(joint);
            for (const Index reached : order_) reached_[reached] = none;
            spreadFrom(order_.back());
            std::ranges::reverse(order_);

            const bool wanted = activeJoints <= fewJoints || isHard() ||
                                std::ranges::any_of(order_, [&](Index each) { return lacksKernel(each); });
            if (wanted && chooseOrder()) {
                addAssembly(order_);
                continue;
            }
            for (const Index& each : order_) {
                world_.links[each].assembly = none;
                if (lacksKernel(each)) addAssembly({&each, 1});
            }
        }
    }

private:
    bool lacksKernel(Index joint) const { return !hasKernel(world_.links[joint].model.kind); }

    void spreadFrom(Index start) {
        const std::uint32_t mark = newMark(world_);
        const auto reach = [&](Index joint) {
            if (!world_.links[joint].active || reached_[joint] != none) return;
            reached_[joint] = 0;
            order_.push_back(joint);
        };
        order_.clear();
        reach(start);
        for (std::size_t next = 0; next < order_.size(); ++next) // NOLINT(modernize-loop-convert): the list grows.
            world_.forEachBodyOfJoint(order_[next], [&](Index body) {
                if (world_.motions[body].dynamic() && std::exchange(world_.scratch.marks[body], mark) != mark)
                    world_.forEachJoint(body, reach);
            });
    }

    bool isHard() {
        const std::uint32_t mark = newMark(world_);
        bool hangs = false;
        double total = 0;
        double lightest = infinity;
        for (const Index joint : order_)
            world_.forEachBodyOfJoint(joint, [&](Index body) {
                if (world_.motions[body].invMass == 0) {
                    hangs = true;
                } else if (std::exchange(world_.scratch.marks[body], mark) != mark) {
                    total += world_.bodies[body].mass;
                    lightest = std::min(lightest, world_.bodies[body].mass);
                }
            });
        // Iteration solves a lone joint exactly too.
        return order_.size() > 1 && (hangs || total > hardMassRatio * lightest);
    }

    /// Breadth first suits chains, loops and trusses. A body with many branches needs each branch kept together.
    bool chooseOrder() {
        double rows = 0;
        for (const Index joint : order_) rows += world_.links[joint].model.rowCount;
        const double allowed = std::max(workInAll, workForEachRow * rows);
        const double byBreadth = workOf(order_, allowed);
        std::vector<Index>& byDepth = world_.scratch.candidate.joints;
        listByDepth(byDepth);
        const double byBranch = workOf(byDepth, allowed);
        if (byBranch < byBreadth) order_.swap(byDepth);
        return std::min(byBreadth, byBranch) <= allowed;
    }

    /// Walks the bodies depth first, takes each joint when its last body is reached, and turns the list round.
    void listByDepth(std::vector<Index>& joints) {
        const std::uint32_t mark = newMark(world_);
        std::vector<Index>& stack = world_.scratch.stack;
        const auto pushBodiesOf = [&](Index joint) {
            world_.forEachBodyOfJoint(joint, [&](Index body) {
                if (world_.motions[body].dynamic() && world_.scratch.marks[body] != mark) stack.push_back(body);
            });
        };
        joints.clear();
        for (pushBodiesOf(order_.back()); !stack.empty();) {
            const Index body = stack.back();
            stack.pop_back();
            if (std::exchange(world_.scratch.marks[body], mark) == mark) continue;
            world_.forEachJoint(body, [&](Index joint) {
                if (!world_.links[joint].active || (!joints.empty() && joints.back() == joint)) return;
                const std::size_t waiting = stack.size();
                pushBodiesOf(joint);
                if (stack.size() == waiting) joints.push_back(joint);
            });
        }
        std::ranges::reverse(joints);
    }

    /// The multiplications that factoring takes in this order, counted until they pass `limit`.
    double workOf(std::span<const Index> joints, double limit) {
        const std::uint32_t mark = newMark(world_);
        std::vector<Index>& firstColumns = world_.scratch.roots;
        firstColumns.clear();
        double work = 0;
        for (auto joint = joints.begin(); joint != joints.end() && work <= limit; ++joint) {
            const auto row = static_cast<Index>(firstColumns.size());
            Index first = row;
            world_.forEachBodyOfJoint(*joint, [&](Index body) {
                if (!world_.motions[body].dynamic()) return;
                if (std::exchange(world_.scratch.marks[body], mark) != mark) world_.strides[body].slot = row;
                first = std::min(first, world_.strides[body].slot);
            });
            const Index count = world_.links[*joint].model.rowCount;
            for (Index column = first; column < row; ++column)
                work += count * (1.0 + column - std::max(first, firstColumns[column]));
            firstColumns.insert(firstColumns.end(), count, first);
        }
        return work;
    }

    void addAssembly(std::span<const Index> joints) {
        for (const Index joint : joints)
            world_.links[joint].assembly = static_cast<Index>(world_.assemblyStarts.size() - 1);
        world_.assemblyJoints.insert(world_.assemblyJoints.end(), joints.begin(), joints.end());
        world_.assemblyStarts.push_back(static_cast<Index>(world_.assemblyJoints.size()));
    }

    World& world_;
    std::vector<Index>& order_;
    std::vector<Index>& reached_; ///< By joint: none until it has been reached.
};

void findWeldedBodies(World& world) {
    const auto isRigid = [&](Index joint) {
        const Link& link = world.links[joint];
        return link.active && link.model.kind == JointKind::Weld && world.joints[joint].settings.stiff &&
               world.motions[link.body[0]].dynamic() && world.motions[link.body[1]].dynamic();
    };
    world.weldedTo.clear();
    std::vector<Index>& stack = world.scratch.stack;
    for (Index first = 0; first < world.joints.extent(); ++first) {
        if (!isRigid(first)) continue;
        world.weldedTo.resize(world.bodies.extent(), none);
        for (stack.push_back(world.links[first].body[0]); !stack.empty();) {
            const Index body = stack.back();
            stack.pop_back();
            if (world.weldedTo[body] != none) continue;
            world.weldedTo[body] = world.links[first].body[0];
            world.forEachJoint(body, [&](Index joint) {
                if (isRigid(joint))
                    stack.insert(stack.end(), std::begin(world.links[joint].body), std::end(world.links[joint].body));
            });
        }
    }
}

} // namespace

void planAssemblies(World& world) {
    if (!std::exchange(world.assembliesStale, false)) return;
    world.assemblyJoints.clear();
    world.assemblyStarts.assign(1, 0);
    Planner(world).plan();
    findWeldedBodies(world);
}

} // namespace topple::detail
