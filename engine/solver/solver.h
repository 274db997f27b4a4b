#pragma once

#include "blocks.h"
#include "colouring.h"
#include "direct_solver.h"
#include "storage.h"
#include "workers.h"

// The solver takes sub-steps in place of iterations, with soft constraints and a relaxing pass
// (Catto, "Solver2D", 2024):
//
//   start         fill the blocks, and apply the last step's impulses
//   each sub-step
//     extrapolate   apply the forces, and the last sub-step's impulses (all but the first)
//     solve         push the errors out
//     advance       move the bodies
//     relax         take out the velocity that pushing added; friction; rebounds
//   correct       move the bodies of stiff assemblies onto their joints
//   store         write the impulses back
//
// A pass runs through the colours of the joints, then those of the contacts, then the assemblies, which the
// direct solver solves exactly. It holds nothing from one step to the next but its memory.
namespace topple::detail {

/// A constraint between two of the solver's bodies.
struct Binding {
    Index record = 0; ///< Its ContactState or JointState.
    Index bodyA = 0;
    Index bodyB = 0;
    Colour colour = 0;
    /// Below `sorts`. A colour is ordered by it, so that like constraints share a block.
    std::uint8_t sort = 0;

    static constexpr std::size_t sorts = 8;
    // The bits of a contact's sort. A joint's is its kind.
    static constexpr std::uint8_t twoPoints = 1, extras = 2, dynamicA = 4;
};

class Solver {
public:
    /// The body that stands for all static ones in contacts.
    static constexpr Index ground = 0;
    /// A contact is a spring that turns this many radians of its cycle in a sub-step: 45 Hz on the defaults.
    /// Stiffer ones jitter in deep piles. Against a body that cannot give way it is twice as fast.
    static constexpr double contactPhase = 3 * pi / 8;

    /// Empties it, and makes room for bodies 1 to `bodies`. `refinement` multiplies the sub-steps.
    void begin(double seconds, int substeps, int refinement, std::size_t bodies);
    double substep() const { return h_; }

    /// `mass` is the inverse mass and inverse inertia. Safe on several threads for different bodies.
    void setBody(Index body, Quad velocity, Quad acceleration, Quad mass) {
        previous_[body] = velocity;
        velocity_[body] = {velocity.x + h_ * acceleration.x, velocity.y + h_ * acceleration.y,
                           velocity.z + h_ * acceleration.z};
        delta_[body] = {};
        mass_[body] = mass;
    }
    /// Adds a body that nothing can push. Each constraint needs its own, as a kernel writes to its bodies.
    Index addImmovable(Quad velocity);
    /// Marks a part of a body's velocity that constraints feel but that does not move it.
    void addPhantom(Index body, Quad velocity) { phantoms_.push_back({body, velocity}); }

    /// To be filled in any order.
    std::vector<Binding>& contacts() { return contacts_; }
    std::vector<Binding>& joints() { return joints_; }
    DirectSolver& direct() { return direct_; }

    void run(ContactState* contacts, JointState* joints, int velocityIterations, int positionIterations,
             Workers& workers);

    const Quad& velocity(Index body) const { return velocity_[body]; }
    /// How far the body moved and turned.
    const Quad& delta(Index body) const { return delta_[body]; }
    std::size_t bytes() const;

private:
    /// The blocks of one colour.
    struct Stage {
        std::size_t first = 0;
        std::size_t last = 0;
        bool serial = false;
    };
    struct BodyVelocity {
        Index body;
        Quad velocity;
    };

    template <class Block, class Describe>
    void schedule(const std::vector<Binding>& bindings, bool mixSorts, std::vector<Block>& blocks,
                  std::vector<Stage>& stages, Describe describe);
    void scheduleContacts();
    void scheduleJoints(const JointState* joints);
    void steadyLinks(const JointState* joints);
    void sweep(Kernel ConstraintKernels::* pass);
    void forBodies(Kernel kernel);
    void advance();
    void findLandings(const ContactState* contacts);
    void settleLandings(Kernel kernel);
    void settleBounces();

    const Kernels* kernels_ = &chooseKernels();
    Workers* workers_ = nullptr;
    KernelContext context_{};
    float h_ = 0;
    int substeps_ = 0;
    int refinement_ = 1;

    std::vector<Quad> velocity_, previous_, delta_, mass_;
    std::vector<BodyVelocity> phantoms_, landings_;
    std::vector<Binding> contacts_, joints_;
    std::vector<ContactBlock> contactBlocks_;
    std::vector<ContactExtras> contactExtras_;
    std::vector<JointBlock> jointBlocks_;
    std::vector<Stage> contactStages_, jointStages_;
    std::vector<Index> blocksWithExtras_, landingBlocks_;
    DirectSolver direct_;
};

} // namespace topple::detail
