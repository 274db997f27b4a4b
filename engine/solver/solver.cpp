#include "solver.h"

namespace topple::detail {
namespace {

constexpr double contactDamping = 10;
/// Rebounds are over in one sub-step, so contacts that share one get this many more passes to agree on it.
constexpr int bouncePasses = 6;
/// A body that lands on several pieces of ground faster than this, in px/s, gets passes of its own...
constexpr float landingSpeed = 20;
/// ...this many at most, until one changes its velocity by less than so many px/s.
constexpr int landingPasses = 24;
constexpr float landingTolerance = 0.002F;

// The least work that repays sharing between threads.
constexpr std::size_t blockGrain = 16;
constexpr std::size_t bodyPairGrain = 512;

/// Grows without clearing, as every element in use is written first.
template <class T>
void makeRoom(std::vector<T>& items, std::size_t size) {
    if (size <= items.size()) return;
    if (size > items.capacity()) std::vector<T>().swap(items);
    resizeTightly(items, size);
}

} // namespace

void Solver::begin(double seconds, int substeps, int refinement, std::size_t bodies) {
    substeps_ = substeps * refinement;
    refinement_ = refinement;
    h_ = static_cast<float>(seconds / substeps_);
    for (std::vector<Quad>* column : {&velocity_, &previous_, &delta_, &mass_}) resizeTightly(*column, bodies + 1);
    setBody(ground, {}, {}, {});
    phantoms_.clear();
    contacts_.clear();
    joints_.clear();
    direct_.begin();
}

Index Solver::addImmovable(Quad velocity) {
    const auto body = static_cast<Index>(velocity_.size());
    for (std::vector<Quad>* column : {&velocity_, &previous_, &delta_, &mass_}) append(*column, {});
    setBody(body, velocity, {}, {});
    return body;
}

// A counting sort by colour and sort, straight into the lanes.
template <class Block, class Describe>
void Solver::schedule(const std::vector<Binding>& bindings, bool mixSorts, std::vector<Block>& blocks,
                      std::vector<Stage>& stages, Describe describe) {
    stages.clear();
    if (bindings.empty()) return;
    const auto bucketOf = [](const Binding& binding) { return binding.colour * Binding::sorts + binding.sort; };
    std::array<Index, (overflowColour + 1) * Binding::sorts> sizes{};
    ColourSet used = 0;
    for (const Binding& binding : bindings) {
        ++sizes[bucketOf(binding)];
        used |= ColourSet{1} << binding.colour;
    }

    // Each bucket's next lane, counted across all blocks. An overflowing constraint has a block to itself.
    auto next = sizes;
    const auto strideOf = [](std::size_t colour) { return colour == overflowColour ? blockWidth : 1; };
    const auto roundUp = [](Index lanes) { return (lanes + blockWidth - 1) / blockWidth * blockWidth; };
    const auto forEachBucket = [&](auto visit, auto endColour) {
        for (ColourSet colours = used; colours != 0; colours &= colours - 1) {
            const auto colour = static_cast<std::size_t>(std::countr_zero(colours));
            for (std::size_t sort = 0; sort < Binding::sorts; ++sort)
                visit(colour, sort, colour * Binding::sorts + sort);
            endColour(colour);
        }
    };
    Index lanes = 0;
    forEachBucket(
        [&](std::size_t colour, std::size_t, std::size_t bucket) {
            next[bucket] = lanes;
            lanes += sizes[bucket] * strideOf(colour);
            if (!mixSorts) lanes = roundUp(lanes);
        },
        [&](std::size_t colour) {
            lanes = roundUp(lanes);
            stages.push_back({stages.empty() ? 0 : stages.back().last, lanes / blockWidth, colour == overflowColour});
        });

    makeRoom(blocks, lanes / blockWidth);
    forEachBucket(
        [&](std::size_t colour, std::size_t sort, std::size_t bucket) {
            const Index end = next[bucket] + sizes[bucket] * strideOf(colour);
            for (Index lane = next[bucket]; lane < end; lane = roundUp(lane + 1)) {
                Block& block = blocks[lane / blockWidth];
                if (lane % blockWidth == 0) static_cast<BlockHeader&>(block) = {};
                block.count = colour == overflowColour ? 1 : std::min(blockWidth, end - lane / blockWidth * blockWidth);
                describe(block, static_cast<std::uint8_t>(sort));
            }
        },
        [](std::size_t) {});

    for (const Binding& binding : bindings) {
        Index& lane = next[bucketOf(binding)];
        Block& block = blocks[lane / blockWidth];
        block.bodyA[lane % blockWidth] = binding.bodyA;
        block.bodyB[lane % blockWidth] = binding.bodyB;
        block.record[lane % blockWidth] = binding.record;
        block.readsA |= binding.bodyA != ground;
        lane += strideOf(binding.colour);
    }
    for (Block& block : std::span(blocks).first(lanes / blockWidth))
        for (Index lane = block.count; lane < blockWidth; ++lane)
            for (Index* column : {block.bodyA, block.bodyB, block.record}) column[lane] = column[lane - 1];
}

void Solver::scheduleContacts() {
    schedule(contacts_, true, contactBlocks_, contactStages_, [](ContactBlock& block, std::uint8_t sort) {
        block.writesA = (sort & Binding::dynamicA) != 0;
        block.twoPoints |= (sort & Binding::twoPoints) != 0;
        block.hasExtras |= (sort & Binding::extras) != 0;
    });
    blocksWithExtras_.clear();
    for (Index index = 0; !contactStages_.empty() && index < contactStages_.back().last; ++index) {
        if (!contactBlocks_[index].hasExtras) continue;
        contactBlocks_[index].extras = static_cast<Index>(blocksWithExtras_.size());
        append(blocksWithExtras_, index);
    }
    makeRoom(contactExtras_, blocksWithExtras_.size());
}

void Solver::scheduleJoints(const JointState* joints) {
    schedule(joints_, false, jointBlocks_, jointStages_, [](JointBlock& block, std::uint8_t sort) {
        block.kind = static_cast<JointKind>(sort);
        block.writesA = true;
    });
    for (Index index = 0; !jointStages_.empty() && index < jointStages_.back().last; ++index) {
        JointBlock& block = jointBlocks_[index];
        for (const Index record : block.record)
            block.hasExtras |= (joints[record].maxImpulse < unbounded) | (joints[record].maxBias < unbounded);
    }
}

/// Gives each body at least the inertia that its geometric stiffness calls for, as Assembly does.
void Solver::steadyLinks(const JointState* joints) {
    const float share = h_ / static_cast<float>(substeps_);
    const auto square = [](const Float2& v) { return v.x * v.x + v.y * v.y; };
    for (const Binding& binding : joints_) {
        const JointState& joint = joints[binding.record];
        const float load = square(joint.linearOnB);
        mass_[binding.bodyA].z += share * std::sqrt(load * square(joint.armA));
        mass_[binding.bodyB].z += share * std::sqrt(load * square(joint.armB));
    }
    for (Quad& mass : std::span(mass_).first(joints_.empty() ? 0 : mass_.size()))
        if (mass.z * mass.y > 1) mass.y = 1 / mass.z;
}

void Solver::sweep(Kernel ConstraintKernels::* pass) {
    const auto runStages = [&](const std::vector<Stage>& stages, Kernel kernel) {
        if (stages.empty()) return;
        if (workers_->count() == 1) return kernel(context_, 0, stages.back().last);
        for (const Stage& stage : stages) {
            const std::size_t size = stage.last - stage.first;
            workers_->run(size, stage.serial ? size : blockGrain,
                          [&](std::size_t first, std::size_t last, std::size_t) {
                              kernel(context_, stage.first + first, stage.first + last);
                          });
        }
    };
    runStages(jointStages_, kernels_->joints.*pass);
    runStages(contactStages_, kernels_->contacts.*pass);
}

void Solver::forBodies(Kernel kernel) {
    workers_->run(velocity_.size() / 2, bodyPairGrain,
                  [&](std::size_t first, std::size_t last, std::size_t) { kernel(context_, first, last); });
}

void Solver::advance() {
    forBodies(kernels_->advance);
    for (const auto& [body, phantom] : phantoms_) {
        Quad& delta = delta_[body];
        delta = {delta.x - h_ * phantom.x, delta.y - h_ * phantom.y, delta.z - h_ * phantom.z};
    }
}

void Solver::findLandings(const ContactState* contacts) {
    landings_.clear();
    landingBlocks_.clear();
    for (const Binding& binding : contacts_) {
        // A body's first contact with the ground takes the first anchored colour.
        if (binding.colour <= firstAnchoredColour || (binding.sort & Binding::dynamicA) != 0) continue;
        const Float2 normal = contacts[binding.record].normal;
        const Quad& a = previous_[binding.bodyA];
        const Quad& b = previous_[binding.bodyB];
        if (normal.x * (a.x - b.x) + normal.y * (a.y - b.y) > landingSpeed) append(landings_, {binding.bodyB});
    }
    if (landings_.empty()) return;
    std::ranges::sort(landings_, {}, &BodyVelocity::body);
    const auto lands = [&](Index body) { return std::ranges::binary_search(landings_, body, {}, &BodyVelocity::body); };
    for (Index index = 0; index < contactStages_.back().last; ++index)
        if (!contactBlocks_[index].writesA && std::ranges::any_of(contactBlocks_[index].bodyB, lands))
            append(landingBlocks_, index);
}

/// Contacts that take an impact in turn leave a spin that one flat floor would not, unless they come to agree on it.
void Solver::settleLandings(Kernel kernel) {
    float change = landings_.empty() ? 0 : unbounded;
    for (int pass = 0; pass < landingPasses && change > landingTolerance; ++pass) {
        for (auto& [body, before] : landings_) before = velocity_[body];
        for (const Index index : landingBlocks_) kernel(context_, index, index + 1);
        change = 0;
        // A spin counts for the speed that it gives at 10 pixels.
        for (const auto& [body, before] : landings_)
            change = std::max({change, std::abs(velocity_[body].x - before.x), std::abs(velocity_[body].y - before.y),
                               10 * std::abs(velocity_[body].z - before.z)});
    }
}

void Solver::settleBounces() {
    const auto bounced = [&](Index index) { return contactBlocks_[index].bounced; };
    for (int pass = 0; pass < bouncePasses && std::ranges::any_of(blocksWithExtras_, bounced); ++pass)
        for (const Index index : blocksWithExtras_)
            if (bounced(index)) kernels_->contacts.relax(context_, index, index + 1);
}

void Solver::run(ContactState* contacts, JointState* joints, int velocityIterations, int positionIterations,
                 Workers& workers) {
    if (velocity_.size() % 2 != 0) addImmovable({});
    scheduleContacts();
    findLandings(contacts);
    scheduleJoints(joints);
    steadyLinks(joints);
    workers_ = &workers;
    // Refined contacts are stiffer but push out no faster, or a stack that had sunk would be thrown as it stiffened.
    const double damping = contactDamping * refinement_;
    context_ = {velocity_.data(),
                previous_.data(),
                delta_.data(),
                mass_.data(),
                contacts,
                contactBlocks_.data(),
                contactExtras_.data(),
                joints,
                jointBlocks_.data(),
                h_,
                h_ * static_cast<float>(substeps_),
                Softness::of(contactPhase / h_, damping, h_),
                Softness::of(2 * contactPhase / h_, damping, h_)};

    sweep(&ConstraintKernels::start);
    direct_.run(workers, [&](Assembly& assembly) { assembly.start(context_, positionIterations == 0); });
    for (int substep = 0; substep < substeps_; ++substep) {
        if (substep > 0) {
            forBodies(kernels_->extrapolate);
            direct_.run(workers, std::mem_fn(&Assembly::solveAnew));
        }
        for (int pass = 0; pass < velocityIterations; ++pass) {
            sweep(substep > 0 && pass == 0 ? &ConstraintKernels::solveAnew : &ConstraintKernels::solve);
            direct_.run(workers, std::mem_fn(&Assembly::solve));
        }
        settleLandings(kernels_->contacts.solve);
        advance();
        settleBounces();
        settleLandings(kernels_->contacts.relax);
        for (int pass = 1; pass <= velocityIterations; ++pass) {
            sweep(pass == velocityIterations ? &ConstraintKernels::relaxAndSum : &ConstraintKernels::relax);
            direct_.run(workers, std::mem_fn(&Assembly::solve));
        }
        direct_.run(workers, std::mem_fn(&Assembly::finishSubstep));
    }
    direct_.run(workers, [&](Assembly& assembly) { assembly.correctPositions(positionIterations); });
    sweep(&ConstraintKernels::store);
}

std::size_t Solver::bytes() const {
    return direct_.bytes() + heapBytes(velocity_, previous_, delta_, mass_, phantoms_, contacts_, joints_,
                                       contactBlocks_, contactExtras_, jointBlocks_, contactStages_, jointStages_,
                                       blocksWithExtras_, landings_, landingBlocks_);
}

} // namespace topple::detail
