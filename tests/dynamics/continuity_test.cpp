#include "playground.h"

// What must carry over: from one piece to the next, across a change, and into a copy.
using namespace topple;

TEST_CASE("a copy made by a handler finishes the step as its original does") {
    Space space(vacuum);
    const BodyId weight = addCrate(space, {});
    const JointId joint = space.addJoint(PivotJoint{space.world(), weight}, {.maxForce = 1, .breakUnderForce = true});
    std::optional<Space> checkpoint;
    space.addListener(
        JointListener{CbEvent::Break, anyConstraint, [&](const Callback& call) { checkpoint = call.space; }});
    space.addListener(JointListener{CbEvent::Break, anyConstraint,
                                    [&](const Callback& call) { call.space[weight].setVelocity({60, 0}); }});
    run(space, 11);
    run(*checkpoint, 10);
    CHECK_FALSE(checkpoint->contains(joint));
    CHECK(space[weight].position().x == within(1e-3, 10));
    CHECK((*checkpoint)[weight].position() == space[weight].position());
}

TEST_CASE("a handler that rewinds the space drops the callbacks of the step that it undid") {
    Space space(vacuum);
    addFloor(space);
    const BodyId ball = addBall(space, {0, -10});
    Space start;
    space.addListener(InteractionListener{
        .options1 = anyBody, .options2 = anyBody, .handler = [&](const Callback& call) { call.space = start; }});
    space.addListener(InteractionListener{
        .options1 = anyBody, .options2 = anyBody, .handler = [&](const Callback& call) { call.space.remove(ball); }});
    start = space;
    run(space, 1);
    CHECK(space.stepCount() == 0);
    CHECK(space.contains(ball));
}

TEST_CASE("an arbiter expires when its space is given another state") {
    Space space(vacuum);
    addFloor(space);
    addCrate(space, {0, -10});
    run(space, 1);
    const Arbiter arbiter = space.arbiters().at(0);
    space = Space(space);
    CHECK_THROWS_WITH(arbiter.normal(), mentions("expired"));
}

TEST_CASE("a material set once in a pre-listener holds from piece to piece") {
    Space space(vacuum);
    Polyline line;
    for (int i = 0; i <= 40; ++i) line.points.push_back({30.0 * i - 30, 0});
    addStatic(space, {line});
    const BodyId crate = add(space, {Box{{20, 20}}}, {.position = {0, -10}, .velocity = {200, 0}});
    space.addListener(PreListener{.options1 = anyBody, .options2 = anyBody, .handler = [](const PreCallback& call) {
                                      call.arbiter.setMaterial(slick);
                                      return PreFlag::Accept;
                                  }});
    run(space, 120);
    CHECK(space[crate].velocity().x == within(0.1, 200));
}

TEST_CASE("an arbiter is fresh in the step that it begins, however gentle the landing") {
    Space space(weightless);
    addFloor(space);
    addBall(space, {0, -13}, {0, GENERATE(10.0, 300.0)});
    std::vector<bool> fresh;
    space.addListener(InteractionListener{
        .event = CbEvent::Ongoing, .options1 = anyBody, .options2 = anyBody, .handler = [&](const Callback& call) {
            fresh.push_back(call.space.arbiters(call.first, call.second).at(0).fresh());
        }});
    run(space, 30);
    CHECK(fresh.at(0));
    CHECK(std::ranges::count(fresh, true) == 1);
}

TEST_CASE("a joint's ignore touches only the contacts between its own bodies") {
    Space space(vacuum);
    const BodyId floor = addFloor(space);
    const BodyId lower = addCrate(space, {0, -10});
    const BodyId upper = addCrate(space, {0, -30});
    run(space, 5);
    const JointId joint = space.addJoint(WeldJoint{lower, upper, {0, -20}}, {.ignore = true});
    CHECK(space.arbiters(lower, floor).size() == 1);
    CHECK(space.arbiters(lower, upper).empty());
    space.remove(joint);
    run(space, 30);
    CHECK(space.arbiters(lower, upper).size() == 1);
    CHECK(space[upper].position().y == within(0.1, -30));
}

TEST_CASE("a fast body keeps its pace through tiles that a pre-listener ignores") {
    Space space(weightless);
    for (int i = 0; i < 30; ++i) addStatic(space, {Box{{20, 60}}}, {40.0 + 20 * i, 0});
    const BodyId ball = addBall(space, {}, {600, 0});
    space.addListener(PreListener{
        .options1 = anyBody, .options2 = anyBody, .handler = [](const PreCallback&) { return PreFlag::Ignore; }});
    run(space, 60);
    CHECK(space[ball].position().x == within(0.01, 600));
}

TEST_CASE("ten thousand bodies, which are solved in batches, each do as they would alone") {
    const auto heightsAfterRun = [](int stacks) {
        Space space(vacuum);
        std::vector<BodyId> tops(stacks);
        for (int i = 0; i < stacks; ++i) {
            addStatic(space, {Box{{30, 20}}}, {64.0 * i, 10});
            const BodyId bottom = addCrate(space, {64.0 * i, -12});
            space.addJoint(DistanceJoint{bottom, addCrate(space, {64.0 * i, -33}), {}, {}, 21, 21});
        }
        for (int i = 0; i < stacks; ++i) tops[i] = addBall(space, {64.0 * i, -56});
        run(space, 20);
        std::vector<double> heights(tops.size());
        std::ranges::transform(tops, heights.begin(), [&](BodyId top) { return space[top].position().y; });
        return heights;
    };
    const double alone = heightsAfterRun(1).front();
    const auto [highest, lowest] = std::ranges::minmax(heightsAfterRun(3400));
    CHECK(alone == within(0.2, -51));
    CHECK(highest == within(0.05, alone));
    CHECK(lowest == within(0.05, alone));
}
