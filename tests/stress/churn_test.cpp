#include "testing.h"

#include <topple/space.h>

#include <map>
#include <random>
#include <set>

using namespace topple;

namespace {

/// Adds, removes and changes things at random. It is a value, so a copy makes the same changes to a copied Space.
class Meddler {
public:
    Meddler(Space& space, unsigned seed) : dice_(seed) {
        for (CbType& tag : tags_) tag = space.addCbType();
        space.addBody({.type = BodyType::Static, .position = {0, 130}, .shapes = {{Box{{900, 40}}}}});
    }

    int roll(int sides) { return static_cast<int>(dice_() % static_cast<unsigned>(sides)); }

    /// A call that is refused must have changed nothing, which the test's other checks would show.
    void meddle(Space& space) {
        try {
            const int choice = roll(10);
            if (choice < 3 && space.bodies().size() < 30)
                add(space);
            else if (choice < 4)
                remove(space);
            else if (choice < 7)
                changeBody(space);
            else if (choice < 8)
                changeShape(space);
            else
                changeStructure(space);
        } catch (const Error&) {
            ++refusals;
        }
    }

    int refusals = 0;

private:
    double real(double least, double most) { return least + (most - least) * roll(1001) / 1000; }
    Vec2 vector(double size) { return {real(-size, size), real(-size, size)}; }
    bool oneIn(int times) { return roll(times) == 0; }
    template <class T>
    T pick(const std::vector<T>& items) {
        return items.empty() ? T{} : items[static_cast<std::size_t>(roll(static_cast<int>(items.size())))];
    }
    std::vector<CbType> someTags() { return oneIn(2) ? std::vector<CbType>{} : std::vector{tags_[roll(2)]}; }
    CompoundId maybeCompound(const Space& space) { return oneIn(3) ? pick(space.compounds()) : CompoundId{}; }
    GroupId maybeGroup() { return oneIn(6) ? pick(groups_) : GroupId{}; }

    Geometry geometry() {
        switch (roll(5)) {
        case 0: return Circle{real(4, 25), vector(5)};
        case 1: return Capsule{vector(20), vector(20), real(3, 10)};
        case 2: return Polygon{regular(real(8, 25), real(8, 25), 3 + roll(12))};
        case 3: return Polygon{{{0, 0}, {40, 0}, {40, 12}, {12, 12}, {12, real(20, 50)}, {0, 40}}};
        default: return Box{{real(6, 60), real(6, 40)}};
        }
    }

    ShapeDef shape() {
        ShapeDef def{geometry(), oneIn(4) ? Material::rubber() : Material{}};
        def.sensor = oneIn(8);
        if (oneIn(8)) def.fluid = Fluid{real(0, 3), real(0, 4)};
        def.group = maybeGroup();
        def.cbTypes = someTags();
        return def;
    }

    Constraint constraint(const Space& space) {
        const auto body = [&] { return oneIn(5) ? space.world() : pick(space.bodies()); };
        switch (roll(7)) {
        case 0: return PivotJoint{body(), body(), vector(20), vector(20)};
        case 1: return WeldJoint{body(), body(), vector(20), vector(20)};
        case 2: return DistanceJoint{body(), body(), vector(20), vector(20), real(0, 40), real(40, 150)};
        case 3: return AngleJoint{body(), body(), real(-2, 0), real(0, 2)};
        case 4: return LineJoint{body(), body(), vector(20), vector(20), vector(1), -50, 50};
        case 5: return MotorJoint{body(), body(), real(-3, 3)};
        default: return PulleyJoint{body(), body(), body(), body(), {}, {}, {}, {}, 0, real(100, 400)};
        }
    }

    JointSettings settings(const Space& space) {
        return {.ignore = oneIn(2),
                .stiff = oneIn(2),
                .frequency = real(0.5, 8),
                .maxForce = real(1e3, 1e5),
                .breakUnderForce = oneIn(2),
                .removeOnBreak = oneIn(2),
                .compound = maybeCompound(space)};
    }

    void add(Space& space) {
        const int choice = roll(12);
        if (choice == 0) return groups_.push_back(space.addGroup({oneIn(2), maybeGroup()}));
        if (choice == 1) return void(space.addCompound({maybeCompound(space), maybeGroup(), someTags()}));
        if (choice < 4) return void(space.addJoint(constraint(space), settings(space)));
        space.addBody({.type = oneIn(5) ? static_cast<BodyType>(1 + roll(2)) : BodyType::Dynamic,
                       .position = vector(110),
                       .rotation = real(-3, 3),
                       .bullet = oneIn(6),
                       .compound = maybeCompound(space),
                       .cbTypes = someTags(),
                       .shapes = {shape()}});
    }

    void remove(Space& space) {
        switch (roll(8)) {
        case 0: return space.remove(pick(space.compounds()));
        case 1: return space.remove(pick(groups_));
        case 2:
        case 3: return space.remove(pick(space.joints()));
        case 4: {
            const std::vector<ShapeId> shapes = space[pick(space.bodies())].shapes();
            return shapes.size() > 1 ? space.remove(pick(shapes)) : void();
        }
        default: return space.remove(pick(space.bodies()));
        }
    }

    void changeBody(Space& space) {
        Body body = space[pick(space.bodies())];
        switch (roll(12)) {
        case 0: return body.setType(static_cast<BodyType>(roll(3)));
        case 1: return body.setPosition(vector(110));
        case 2: return body.setVelocity(vector(oneIn(4) ? 4000 : 200));
        case 3: return body.applyImpulse(vector(100), body.toWorld(vector(10)));
        case 4: return body.setCbTypes(someTags());
        case 5: return body.setCompound(maybeCompound(space));
        case 6: return body.setGroup(maybeGroup());
        case 7: return void(body.shapes().size() < 3 ? body.addShape(shape()) : ShapeId{});
        case 8: return body.setSurfaceVel(vector(30));
        case 9: return body.setAllowRotation(!oneIn(4));
        case 10: return body.align();
        default: return body.setRotation(real(-3, 3));
        }
    }

    void changeShape(Space& space) {
        Shape changed = space[pick(space[pick(space.bodies())].shapes())];
        switch (roll(6)) {
        case 0: return changed.setGeometry(geometry());
        case 1: return changed.setSensor(oneIn(3));
        case 2: return changed.setFilter({.collisionMask = oneIn(3) ? 0 : ~0U});
        case 3: return changed.setMaterial(oneIn(2) ? Material::ice() : Material::steel());
        case 4: return changed.setFluid(oneIn(2) ? std::optional(Fluid{}) : std::nullopt);
        default: return changed.setCbTypes(someTags());
        }
    }

    void changeStructure(Space& space) {
        const JointId joint = pick(space.joints());
        const CompoundId compound = pick(space.compounds());
        switch (roll(9)) {
        case 0: return space[joint].set(constraint(space));
        case 1: return space[joint].setSettings(settings(space));
        case 2: return space[joint].setActive(oneIn(2));
        case 3: return space[compound].setParent(maybeCompound(space));
        case 4: return space[compound].breakApart();
        case 5: return void(space.bodies().size() < 25 ? space[compound].copy(vector(50)) : CompoundId{});
        case 6: return space[compound].translate(vector(30));
        case 7: return space[compound].setCbTypes(someTags());
        default: return space[pick(groups_)].setIgnore(oneIn(2));
        }
    }

    std::mt19937 dice_;
    CbType tags_[2];
    std::vector<GroupId> groups_;
};

/// Switches off the joints that the next step would refuse.
void step(Space& space) {
    for (const JointId joint : space.joints())
        if (std::ranges::none_of(space[joint].bodies(),
                                 [&](BodyId body) { return body && space[body].type() == BodyType::Dynamic; }))
            space[joint].setActive(false);
    space.step(1.0 / 60);
}

std::vector<double> stateOf(const Space& space) {
    std::vector<double> state;
    for (const BodyId id : space.bodies()) {
        const Body body = space[id];
        state.insert(state.end(), {body.position().x, body.position().y, body.rotation(), body.velocity().x,
                                   body.velocity().y, body.angularVel()});
    }
    return state;
}

using BodyPair = std::pair<BodyId, BodyId>;

std::set<BodyPair> touchingBodies(const Space& space) {
    std::set<BodyPair> pairs;
    for (const Arbiter& arbiter : space.arbiters()) pairs.insert(std::minmax({arbiter.body1(), arbiter.body2()}));
    return pairs;
}

/// By brute force: the pairs of shapes that clearly overlap and that should sense each other.
std::vector<std::pair<ShapeId, ShapeId>> sensedOverlaps(const Space& space) {
    std::vector<ShapeId> shapes;
    for (const BodyId body : space.bodies())
        for (const ShapeId shape : space[body].shapes()) shapes.push_back(shape);
    std::vector<std::pair<ShapeId, ShapeId>> found;
    for (const ShapeId a : shapes)
        for (const ShapeId b : shapes)
            if (a < b && space.interaction(a, b).type == InteractionType::Sensor &&
                space.distance(a, b).distance < -0.1)
                found.emplace_back(a, b);
    return found;
}

} // namespace

TEST_CASE("begin and end keep count of what touches, whatever is changed between steps and from handlers") {
    const unsigned seed = GENERATE(range(0U, 24U));
    CAPTURE(seed);
    Space space;
    Meddler meddler(space, seed);
    std::map<BodyPair, int> begun;
    std::set<BodyPair> touching;
    bool sampled = false;
    for (const CbEvent event : {CbEvent::Begin, CbEvent::End})
        space.addListener(InteractionListener{event, InteractionType::Any, anyBody, anyBody, [&](const Callback& call) {
                                                  if (!std::exchange(sampled, true))
                                                      touching = touchingBodies(call.space);
                                                  begun[std::minmax({call.first.body, call.second.body})] +=
                                                      call.event == CbEvent::Begin ? 1 : -1;
                                                  if (meddler.roll(4) == 0) meddler.meddle(call.space);
                                              }});
    const ListenerId ask =
        space.addListener(PreListener{InteractionType::Any, anyShape, anyCompound, [&](const PreCallback& call) {
                                          meddler.meddle(call.space);
                                          return static_cast<PreFlag>(meddler.roll(4));
                                      }});

    for (int turn = 0; turn < 400; ++turn) {
        // A lull lets bodies fall asleep.
        for (int edit = 0; edit < 2 && turn % 200 < 110; ++edit) meddler.meddle(space);
        if (turn == 300) space.remove(ask);
        const auto overlaps = turn % 8 == 0 ? sensedOverlaps(space) : decltype(sensedOverlaps(space)){};
        sampled = false;
        step(space);
        if (!sampled) {
            touching = touchingBodies(space);
            for (const auto& [a, b] : overlaps) REQUIRE_FALSE(space.arbiters(a, b).empty());
        }

        std::set<BodyPair> counted;
        for (const auto& [pair, count] : begun)
            if (count != 0) counted.insert(pair);
        CAPTURE(turn);
        REQUIRE(std::ranges::all_of(begun, [](const auto& entry) { return entry.second == 0 || entry.second == 1; }));
        REQUIRE((counted == touching));
        REQUIRE(std::ranges::all_of(stateOf(space), [](double value) { return std::isfinite(value); }));
    }
    CHECK(begun.size() > 20);
    CHECK(meddler.refusals > 0);
}

TEST_CASE("a copy that is changed in the same ways gives the same bits") {
    const unsigned seed = GENERATE(range(100U, 116U));
    CAPTURE(seed);
    Space space;
    Meddler meddler(space, seed);
    for (int round = 0; round < 6; ++round) {
        Space copy = space;
        Meddler twin = meddler;
        for (auto [each, changer] : {std::pair(&space, &meddler), std::pair(&copy, &twin)})
            for (int turn = 0; turn < 90; ++turn) {
                if (round % 3 != 2) changer->meddle(*each);
                step(*each);
            }
        REQUIRE((stateOf(copy) == stateOf(space)));
    }
}
