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
constexpr double workForEachRow = 200;
constexpr double workInAll = 60'000;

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
            if (wanted && isNarrow()) {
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
    bool lacksKernel(Index joint) const { return world_.links[joint].model.kind > JointKind::Angle; }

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

    bool isNarrow() {
        const std::uint32_t mark = newMark(world_);
        Index rows = 0;
        double work = 0;
        for (const Index joint : order_) {
            Index firstColumn = rows;
            world_.forEachBodyOfJoint(joint, [&](Index body) {
                if (!world_.motions[body].dynamic()) return;
                if (std::exchange(world_.scratch.marks[body], mark) != mark) world_.strides[body].slot = rows;
                firstColumn = std::min(firstColumn, world_.strides[body].slot);
            });
            rows += world_.links[joint].model.rowCount;
            work += world_.links[joint].model.rowCount * 0.5 * (rows - firstColumn) * (rows - firstColumn);
        }
        return work <= std::max(workInAll, workForEachRow * rows);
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

} // namespace

void planAssemblies(World& world) {
    if (!std::exchange(world.assembliesStale, false)) return;
    world.assemblyJoints.clear();
    world.assemblyStarts.assign(1, 0);
    Planner(world).plan();
}

} // namespace topple::detail
