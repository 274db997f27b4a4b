#include "playground.h"

#include <bit>
#include <random>

using namespace topple;

namespace {

/// Heaps, a chain that snaps, a paddle, a pond, a bullet, and handlers that change things.
Space busyScene() {
    Space space;
    addStatic(space, {Polygon{{{-300, -300}, {-280, 0}, {0, 30}, {280, 0}, {300, -300}, {340, 90}, {-340, 90}}}});
    addStatic(space, {.geometry = Box{{200, 80}}, .fluid = Fluid{2, 3}}, {-150, -30});
    add(space, {Box{{120, 8}}}, {.type = BodyType::Kinematic, .position = {120, -70}, .angularVel = 2});
    addFloor(space, {}, {0, 400});
    addCrate(space, {900, 390});
    const std::vector<Geometry> kinds{Circle{9}, Box{{22, 14}}, Capsule{{-8, 0}, {8, 0}, 5},
                                      Polygon{{{-10, -10}, {0, -2}, {10, -10}, {0, 12}}}};
    for (int i = 0; i < 48; ++i) {
        const int row = i / 12;
        add(space, {kinds[i % 4], i % 3 == 0 ? Material::rubber() : Material::wood()},
            {.position = {-200.0 + 35 * (i % 12), -150.0 - 40 * row}, .rotation = i * 0.4});
    }
    BodyId last = space.world();
    for (int i = 0; i < 8; ++i) {
        const BodyId link = add(space, {Box{{18, 4}}}, {.position = {10.0 + 20 * i, -400}});
        space.addJoint(PivotJoint{last, link, i == 0 ? Vec2{0, -400} : Vec2{10, 0}, {-10, 0}},
                       {.stiff = i != 3, .maxForce = 500, .breakUnderForce = i == 1});
        last = link;
    }
    const BodyId shot = add(space, {Circle{3}}, {.position = {-250, -200}, .velocity = {3000, 500}, .bullet = true});
    space.addListener(
        InteractionListener{CbEvent::Begin, InteractionType::Collision, tag(space, shot), anyBody,
                            [](const Callback& hit) { hit.space[hit.second.body].applyImpulse({0, -40}); }});
    space.addListener(PreListener{InteractionType::Collision, anyBody,
                                  tag(space, addStatic(space, {Box{{100, 6}}}, {0, -100})), oneWay({0, -1})});
    return space;
}

std::vector<std::uint64_t> bitsOf(const Space& space) {
    std::vector<std::uint64_t> bits{space.arbiters().size(), space.joints().size(), space.awakeBodies().size()};
    for (const BodyId id : space.bodies()) {
        const Body body = space[id];
        for (const double value : {body.position().x, body.position().y, body.rotation(), body.velocity().x,
                                   body.velocity().y, body.angularVel(), body.impulse().linear.y})
            bits.push_back(std::bit_cast<std::uint64_t>(value));
    }
    return bits;
}

} // namespace

TEST_CASE("a copy made at any step goes on to give the same bits") {
    Space original = busyScene();
    std::mt19937 random(7);
    std::vector<Space> copies;
    // Assignment must leave no trace of what its target was doing.
    Space reused = busyScene();
    for (int step = 0; step < 300; ++step) {
        if (step % 70 == 69) original.remove(original.bodies()[10 + random() % 20]);
        if (step % 70 == 69 || step == 0) copies = {original};
        if (random() % 12 == 0) copies.push_back(original);
        if (random() % 25 == 0) {
            run(reused, 3);
            reused = original;
            copies.push_back(std::exchange(reused, busyScene()));
        }
        original.step(tick);
        const std::vector<std::uint64_t> expected = bitsOf(original);
        for (Space& copy : copies) {
            copy.step(tick);
            CAPTURE(step);
            REQUIRE((bitsOf(copy) == expected));
        }
    }
    CHECK(original.joints().size() == 7);
}

TEST_CASE("a copy is independent of its original") {
    Space original = busyScene();
    run(original, 40);
    const std::vector<std::uint64_t> before = bitsOf(original);
    Space copy = original;
    const BodyId body = copy.bodies()[8];
    copy[shapeOf(copy, body)].setGeometry(Circle{30});
    run(copy, 20);
    copy.clear();
    CHECK((bitsOf(original) == before));
    CHECK(original.contains(body));
    CHECK_FALSE(copy.contains(body));
}
