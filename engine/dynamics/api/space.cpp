#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

namespace {

constexpr Subject theSpace{"the space"};

void check(const SpaceDef& def) {
    requireFinite(theSpace, "gravity", def.gravity);
    requireNonNegative(theSpace, "linearDrag", def.linearDrag);
    requireNonNegative(theSpace, "angularDrag", def.angularDrag);
    requireBetween(theSpace, "substeps", def.substeps, 1, 256);
    requireBetween(theSpace, "velocityIterations", def.velocityIterations, 1, 256);
    requireBetween(theSpace, "positionIterations", def.positionIterations, 0, 256);
}

template <class Other>
void replaceState(std::unique_ptr<World>& world, Other&& other) {
    if (!world) world = std::make_unique<World>();
    requireIdle(*world, theSpace);
    ++world->era;
    // A copy from earlier in the same round of handlers has yet to call the one that puts it back, which would not end.
    const bool sameRound = world->handlersRunning > 0 && world->stepCount == other.stepCount &&
                           world->callbacks.size() == other.callbacks.size();
    const std::size_t delivered = std::max(other.callbacksDelivered, sameRound ? world->callbacksDelivered : 0);
    State& state = *world;
    state = std::forward<Other>(other);
    state.callbacksDelivered = delivered;
}

template <class Object>
Object viewOf(World& world, Id<Object> id) {
    indexOf(&world, id);
    return Access::view(world, id);
}

template <class Object>
Object readOnlyViewOf(World& world, Id<Object> id) {
    indexOf(&world, id);
    return Access::view(world, id, true);
}

/// The bytes of the distinct values that the shapes point to.
template <class T, class Size>
std::size_t sharedBytes(const World& world, std::shared_ptr<const T> ShapeRecord::* member, Size size) {
    std::vector<const T*> values;
    for (Index shape = 0; shape < world.shapes.extent(); ++shape)
        if (const auto& value = world.shapes[shape].*member) values.push_back(value.get());
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    std::size_t total = 0;
    for (const T* value : values) total += size(*value) + 2 * sizeof(void*);
    return total;
}

} // namespace

Space::Space(const SpaceDef& def) : world_(std::make_unique<World>()) {
    check(def);
    world_->def = def;
    createBody(*world_, {.type = BodyType::Static});
}

Space::Space(const Space& other) {
    *this = other;
}

Space::Space(Space&& other) noexcept = default;
Space::~Space() = default;

Space& Space::operator=(const Space& other) {
    if (other.world_->phase != World::Phase::Idle)
        refuse(theSpace, "it cannot be copied during a step; copy it after step() returns");
    if (this != &other) replaceState(world_, *other.world_);
    return *this;
}

Space& Space::operator=(Space&& other) noexcept(false) { // NOLINT(performance-noexcept-move-constructor)
    if (this == &other) return *this;
    requireIdle(*other.world_, theSpace);
    replaceState(world_, std::move(*other.world_));
    return *this;
}

void Space::step(double seconds) {
    detail::step(*world_, *this, seconds);
}

std::uint64_t Space::stepCount() const {
    return world_->stepCount;
}
double Space::elapsed() const {
    return world_->elapsed;
}
SpaceDef Space::def() const {
    return world_->def;
}
Vec2 Space::gravity() const {
    return world_->def.gravity;
}

void Space::set(const SpaceDef& def) {
    requireIdle(*world_, theSpace);
    check(def);
    if (def == world_->def) return;
    world_->def = def;
    for (Index body = 0; body < world_->bodies.extent(); ++body)
        if (world_->motions[body].dynamic()) wake(*world_, body);
}

void Space::setGravity(Vec2 gravity) {
    SpaceDef changed = def();
    changed.gravity = gravity;
    set(changed);
}

BodyId Space::addBody(const BodyDef& def) {
    return world_->bodyId(createBody(*world_, def));
}

JointId Space::addJoint(const Constraint& constraint, const JointSettings& settings) {
    return world_->jointId(createJoint(*world_, constraint, settings));
}

CbType Space::addCbType() {
    requireIdle(*world_, theSpace);
    return world_->listeners.addCbType();
}

void Space::remove(BodyId id) {
    destroyBody(*world_, indexToChange(world_.get(), id));
}

void Space::remove(ShapeId id) {
    const Index body = world_->shapes[indexToChange(world_.get(), id)].body;
    requireMovable(*world_, body);
    detachShape(*world_, id.index);
    weigh(*world_, body);
}

void Space::remove(JointId id) {
    destroyJoint(*world_, indexToChange(world_.get(), id));
}

void Space::clear() {
    requireIdle(*world_, theSpace);
    Space empty(def());
    State& kept = *empty.world_;
    kept.stepCount = world_->stepCount;
    kept.elapsed = world_->elapsed;
    kept.lastGeneration = world_->lastGeneration;
    // The world body's tags were the first set in both tables.
    kept.listeners = std::move(world_->listeners);
    kept.listeners.removeAll();
    *this = std::move(empty);
}

bool Space::contains(BodyId id) const {
    return holds(*world_, id);
}
bool Space::contains(ShapeId id) const {
    return holds(*world_, id);
}
bool Space::contains(CompoundId id) const {
    return holds(*world_, id);
}
bool Space::contains(JointId id) const {
    return holds(*world_, id);
}
bool Space::contains(GroupId id) const {
    return holds(*world_, id);
}
bool Space::contains(ListenerId id) const {
    return holds(*world_, id);
}

bool Space::contains(Interactor interactor) const {
    return contains(interactor.shape) || contains(interactor.body) || contains(interactor.compound);
}

Body Space::operator[](BodyId id) {
    return viewOf(*world_, id);
}
Shape Space::operator[](ShapeId id) {
    return viewOf(*world_, id);
}
Joint Space::operator[](JointId id) {
    return viewOf(*world_, id);
}
Compound Space::operator[](CompoundId id) {
    return viewOf(*world_, id);
}
Group Space::operator[](GroupId id) {
    return viewOf(*world_, id);
}
const Body Space::operator[](BodyId id) const {
    return readOnlyViewOf(*world_, id);
}
const Shape Space::operator[](ShapeId id) const {
    return readOnlyViewOf(*world_, id);
}
const Joint Space::operator[](JointId id) const {
    return readOnlyViewOf(*world_, id);
}
const Compound Space::operator[](CompoundId id) const {
    return readOnlyViewOf(*world_, id);
}
const Group Space::operator[](GroupId id) const {
    return readOnlyViewOf(*world_, id);
}

BodyId Space::world() const {
    return world_->bodyId(State::worldBody);
}
std::vector<BodyId> Space::bodies() const {
    return handlesIn<BodyId>(world_->bodies, State::worldBody + 1);
}
std::vector<JointId> Space::joints() const {
    return handlesIn<JointId>(world_->joints);
}
std::vector<CompoundId> Space::compounds() const {
    return handlesIn<CompoundId>(world_->compounds);
}

std::vector<GroupId> Space::groups() const {
    return handlesIn<GroupId>(world_->groups);
}
std::vector<ListenerId> Space::listeners() const {
    return handlesIn<ListenerId>(world_->listeners);
}

std::vector<BodyId> Space::awakeBodies() const {
    std::vector<BodyId> awake;
    world_->awakeBodies.forEach([&](Index body) { awake.push_back(world_->bodyId(body)); });
    return awake;
}

std::vector<BodyId> Space::parkedBodies() const {
    std::vector<BodyId> parked = bodies();
    std::erase_if(parked, [&](BodyId body) { return !world_->motions[body.index].parked; });
    return parked;
}

Interaction Space::interaction(ShapeId first, ShapeId second) const {
    return interactionOf(*world_, indexOf(world_.get(), first), indexOf(world_.get(), second));
}

void Space::setThreads(int count, JobLauncher launcher) {
    requireIdle(*world_, theSpace);
    requireBetween(theSpace, "the number of threads", count, 1, 64);
    world_->workers.configure(static_cast<std::size_t>(count), std::move(launcher));
    world_->scratch.slices.resize(static_cast<std::size_t>(count));
}

StepProfile Space::profile() const {
    return world_->profile;
}

std::size_t Space::bytes() const {
    const World& w = *world_;
    const Scratch& s = w.scratch;
    const auto sum = [](const auto&... parts) { return (... + parts.bytes()); };
    std::size_t total = sizeof(World);
    total += sum(w.bodies, w.drives, w.awakeBodies, w.uncheckedBodies, w.shapes, w.pieces, w.broadPhase, w.pairs,
                 w.contacts, w.fluids, w.awakePairs, w.awakeContacts, w.refinedBodies, w.specialPairs, w.unmatchedPairs,
                 w.joints, w.jointEnds, w.awakeJoints, w.uncheckedJoints, w.compounds, w.groups, w.listeners, w.touches,
                 w.questions, s.solver);
    total += heapBytes(w.motions, w.strides, w.links, w.jointStates, w.assemblyJoints, w.assemblyStarts, w.weldedTo,
                       w.notices);
    total += heapBytes(s.slices, s.bodies, s.pieces, s.otherPairs, s.specialPairs, s.freshPairs, w.idlePairs, s.island,
                       s.stack, s.found, s.marks, s.roots, s.batchOfRoot, s.meetings, s.begun, s.ended, w.callbacks,
                       s.fluidGains);
    for (const Islands& level : s.levels) total += heapBytes(level.bodies, level.pairs, level.joints);
    for (const Slice& slice : s.slices)
        total += heapBytes(slice.found, slice.newPairs, slice.due, slice.pairChanges, slice.newContacts,
                           slice.boxChanges, slice.fastBodies, slice.stillBodies);
    for (Index compound = 0; compound < w.compounds.extent(); ++compound)
        total += heapBytes(w.compounds[compound].bodies, w.compounds[compound].joints, w.compounds[compound].children);
    total += sharedBytes(w, &ShapeRecord::form, [](const Form& form) { return form.bytes(); });
    return total + sharedBytes(w, &ShapeRecord::substance, [](const Substance& substance) { return sizeof substance; });
}

} // namespace topple
