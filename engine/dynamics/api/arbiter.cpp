#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

bool detail::hasArbiter(const World& world, Index pair) {
    return world.phase == World::Phase::Asking ? world.pairs[pair].engaged : touches(world, world.pairs[pair]);
}

namespace {

constexpr Subject theArbiter{"an arbiter"};

/// An arbiter's pair, once it is known to be there and of the right type.
class Reading {
public:
    Reading(World* world, Index index, std::uint64_t era, InteractionType type = InteractionType::Any) : world_(world) {
        if (world == nullptr || world->era != era || index >= world->pairs.extent() || !world->pairs[index].engaged)
            refuse(theArbiter,
                   "it has expired; ask the body or the space for its arbiters again after each step or removal");
        pair_ = &world->pairs[index];
        if (type != InteractionType::Any && type != pair_->type)
            refuse(theArbiter, type == InteractionType::Fluid
                                   ? "only a fluid arbiter has an overlap; check type() first"
                                   : "only a collision arbiter has contacts; check type() first");
    }

    const Reading& toChange() const {
        if (world_->phase != World::Phase::Asking)
            refuse(theArbiter, "it can be changed only inside a pre-listener; add one for the pair");
        return *this;
    }

    Pair& pair() const { return *pair_; }
    ContactState& contact() const { return world_->contacts[pair_->record]; }
    FluidState& fluid() const { return world_->fluids[pair_->record]; }
    ShapeId shape(Index side) const { return world_->shapeId(world_->pieces[pair_->piece[side]].shape); }

    /// How far a body has come since the pair was measured.
    Quad since(Index side) const {
        return world_->phase == World::Phase::Idle ? world_->strides[pair_->body[side]].moved : Quad{};
    }
    Vec2 center(Index side) const { return world_->motions[pair_->body[side]].stance.center - vectorOf(since(side)); }
    /// Where B's centre is, or will be, when the contact is made.
    Vec2 contactCenter() const { return pair_->foreseen ? center(0) + vectorOf(contact().offset) : center(1); }

private:
    World* world_;
    Pair* pair_ = nullptr;
};

bool isGround(const World& world, Interactor interactor) {
    if (interactor.compound) return true;
    return !world.motions[interactor.body ? interactor.body.index : world.shapes[interactor.shape.index].body]
                .dynamic();
}

bool belongsTo(const World& world, Index piece, Interactor interactor) {
    if (interactor.shape) return world.pieces[piece].shape == interactor.shape.index;
    if (interactor.body) return world.pieces[piece].body == interactor.body.index;
    Index compound = world.bodies[world.pieces[piece].body].compound;
    while (compound != none && compound != interactor.compound.index) compound = world.compounds[compound].parent;
    return compound != none;
}

bool includes(ImpulseKind wanted, ImpulseKind part) {
    return wanted == part || wanted == ImpulseKind::Total;
}

} // namespace

std::vector<Arbiter> Space::arbiters() const {
    std::vector<Arbiter> found;
    for (Index pair = 0; pair < world_->pairs.extent(); ++pair)
        if (hasArbiter(*world_, pair)) found.push_back(Access::arbiter(*world_, pair));
    return found;
}

std::vector<Arbiter> Space::arbiters(Interactor first, Interactor second) const {
    if (!contains(first) || !contains(second)) return {};
    // The ground may have a great many shapes, so the walk is over the other side.
    if (isGround(*world_, first)) std::swap(first, second);
    std::vector<Arbiter> found;
    for (const Index shape : shapesOf(*world_, first))
        world_->forEachPieceOfShape(shape, [&](Index piece) {
            world_->forEachPairOfPiece(piece, [&](Index pair, Index otherSide) {
                if (hasArbiter(*world_, pair) && belongsTo(*world_, world_->pairs[pair].piece[otherSide], second))
                    found.push_back(Access::arbiter(*world_, pair));
            });
        });
    return found;
}

InteractionType Arbiter::type() const {
    return Reading(world_, pair_, era_).pair().type;
}
ShapeId Arbiter::shape1() const {
    return Reading(world_, pair_, era_).shape(0);
}
ShapeId Arbiter::shape2() const {
    return Reading(world_, pair_, era_).shape(1);
}
BodyId Arbiter::body1() const {
    return world_->bodyId(Reading(world_, pair_, era_).pair().body[0]);
}
BodyId Arbiter::body2() const {
    return world_->bodyId(Reading(world_, pair_, era_).pair().body[1]);
}
bool Arbiter::fresh() const {
    return Reading(world_, pair_, era_).pair().fresh;
}
bool Arbiter::ignored() const {
    return Reading(world_, pair_, era_).pair().ignored;
}
bool Arbiter::sleeping() const {
    return Reading(world_, pair_, era_).pair().engaged && !world_->awakePairs.contains(pair_);
}

Impulse Arbiter::impulseOn(BodyId body, ImpulseKind kind) const {
    const Reading reading(world_, pair_, era_);
    if (body != body1() && body != body2())
        refuse(theArbiter, "the body asked about", body.index, "name one of the arbiter's two bodies");
    const bool onB = body == body2();
    Impulse sum;
    const auto add = [&](ImpulseKind part, Vec2 linear, Vec2 armB, Vec2 offset, double twist) {
        if (!includes(kind, part)) return;
        const double sign = onB ? 1 : -1;
        sum = {sum.linear + linear * sign, sum.angular + (cross(onB ? armB : armB + offset, linear) + twist) * sign};
    };
    if (type() == InteractionType::Fluid) {
        const FluidState& fluid = reading.fluid();
        const Vec2 offset = reading.center(1) - reading.center(0);
        add(ImpulseKind::Buoyancy, fluid.buoyancy, fluid.arm, offset, 0);
        add(ImpulseKind::Drag, fluid.drag, fluid.arm, offset, fluid.angularDrag);
    } else if (type() == InteractionType::Collision) {
        const ContactState& contact = reading.contact();
        const Vec2 offset = vectorOf(contact.offset);
        for (const int i : {0, 1})
            add(ImpulseKind::Normal, normal() * contact.impulse.normal[i], vectorOf(contact.arm[i]), offset, 0);
        add(ImpulseKind::Tangent, perp(normal()) * contact.impulse.tangent, vectorOf(contact.arm[0]), offset, 0);
        add(ImpulseKind::Rolling, {}, {}, {}, contact.impulse.rolling);
    }
    return sum;
}

Vec2 Arbiter::normal() const {
    return vectorOf(Reading(world_, pair_, era_, InteractionType::Collision).contact().normal);
}

void Arbiter::setNormal(Vec2 normal) {
    const Reading reading(world_, pair_, era_, InteractionType::Collision);
    requireDirection(theArbiter, "the normal", normal);
    reading.toChange().contact().normal = floatsOf(unit(normal));
    reading.pair().watch = Pair::Watch::Stale;
}

std::vector<Contact> Arbiter::contacts() const {
    const Reading reading(world_, pair_, era_, InteractionType::Collision);
    const ContactState& contact = reading.contact();
    const double load = static_cast<double>(contact.impulse.normal[0]) + contact.impulse.normal[1];
    std::vector<Contact> points;
    for (int i = 0; i < (contact.hasTwoPoints() ? 2 : 1); ++i) {
        // Friction is solved for both points at once, and each bears it as it bears the load.
        const double share = load > 0 ? contact.impulse.normal[i] / load : 0;
        points.push_back({reading.contactCenter() + vectorOf(contact.arm[i]), -contact.separation[i],
                          contact.impulse.normal[i], contact.impulse.tangent * share, reading.pair().features[i]});
    }
    return points;
}

void Arbiter::setContacts(const std::vector<Contact>& contacts) {
    const Reading reading(world_, pair_, era_, InteractionType::Collision);
    requireBetween(theArbiter, "the number of contacts", static_cast<double>(contacts.size()), 1, 2);
    for (const Contact& point : contacts) {
        requirePlace(theArbiter, "a contact's position", point.position);
        requireBetween(theArbiter, "a contact's penetration", point.penetration, -1e6, 1e6);
    }
    ContactState& contact = reading.toChange().contact();
    for (const std::size_t i : {0U, 1U}) {
        const bool present = i < contacts.size();
        contact.arm[i] = floatsOf(contacts[present ? i : 0].position - reading.contactCenter());
        contact.separation[i] = present ? static_cast<float>(-contacts[i].penetration) : absentPoint;
        if (!present) contact.force.normal[i] = 0;
    }
    reading.pair().watch = Pair::Watch::Stale;
}

std::optional<ReferenceEdge> Arbiter::referenceEdge() const {
    const Reading reading(world_, pair_, era_, InteractionType::Collision);
    std::optional<ReferenceEdge> edge;
    // A recycled normal may be out by a few thousandths of a radian.
    double best = 0.99995;
    for (const Index side : {0U, 1U}) {
        const Placed now = world_->placed(reading.pair().piece[side]);
        const Vec2 outward = rotate(side == 0 ? normal() : -normal(), reading.since(side).z);
        for (Index face = 0; face < now.convex.count; ++face) {
            if (dot(now.normal(face), outward) <= best) continue;
            best = dot(now.normal(face), outward) + 1e-6;
            edge = {reading.shape(side), now.vertex(face), now.vertex(now.convex.after(face))};
        }
    }
    return edge;
}

Material Arbiter::material() const {
    const ContactState& contact = Reading(world_, pair_, era_, InteractionType::Collision).contact();
    return {contact.elasticity, contact.dynamicFriction, contact.staticFriction, contact.rollingFriction, 0};
}

void Arbiter::setMaterial(const Material& material) {
    ContactState& contact = Reading(world_, pair_, era_, InteractionType::Collision).toChange().contact();
    check(theArbiter, material);
    mixMaterials(material, material, true, contact);
}

double Arbiter::overlap() const {
    return Reading(world_, pair_, era_, InteractionType::Fluid).fluid().area;
}

void Arbiter::setOverlap(double area) {
    requireNonNegative(theArbiter, "the overlap", area);
    Reading(world_, pair_, era_, InteractionType::Fluid).toChange().fluid().area = area;
}

Vec2 Arbiter::position() const {
    const Reading reading(world_, pair_, era_, InteractionType::Fluid);
    return reading.center(1) + reading.fluid().arm;
}

void Arbiter::setPosition(Vec2 position) {
    const Reading reading(world_, pair_, era_, InteractionType::Fluid);
    requirePlace(theArbiter, "the position", position);
    reading.toChange().fluid().arm = position - reading.center(1);
}

} // namespace topple
