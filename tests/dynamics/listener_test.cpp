#include "playground.h"

using namespace topple;

namespace {

/// Adds listeners that each write a letter when they are called.
class Log {
public:
    explicit Log(Space& space) : space_(space) {}

    Handler write(char letter) {
        return [this, letter](const Callback& callback) {
            text_ += letter;
            first = callback.first;
            second = callback.second;
        };
    }
    void beginAndEnd(const Options& a, const Options& b, InteractionType type = InteractionType::Collision) {
        space_.addListener(InteractionListener{CbEvent::Begin, type, a, b, write('b')});
        space_.addListener(InteractionListener{CbEvent::End, type, a, b, write('e')});
    }
    /// What is written in so many steps.
    std::string over(int steps) {
        run(space_, steps);
        return std::exchange(text_, {});
    }

    Interactor first, second;

private:
    Space& space_;
    std::string text_;
};

} // namespace

TEST_CASE("begin comes in the step of the touch, and end in the step of the parting") {
    Space space(weightless);
    Log log(space);
    const BodyId floor = addFloor(space);
    const BodyId ball = addBall(space, {0, -31}, {0, 120});
    log.beginAndEnd(tag(space, ball), tag(space, floor));
    CHECK(log.over(10).empty());
    CHECK(log.over(1) == "b");
    CHECK(log.first == Interactor(ball));
    CHECK(log.second == Interactor(floor));
    space.setGravity({0, g});
    CHECK(log.over(200).empty());
    REQUIRE(space[ball].sleeping());

    SECTION("by a jump") {
        space[ball].setVelocity({0, -200});
        CHECK(log.over(2) == "e");
    }
    SECTION("by removal") {
        space.remove(ball);
        CHECK(log.over(1) == "e");
        CHECK(log.first == Interactor(ball));
    }
    SECTION("by a filter") {
        space[shapeOf(space, ball)].setFilter({.collisionMask = 0});
        CHECK(log.over(1) == "e");
    }
}

TEST_CASE("a body begins once, however many of its shapes touch") {
    Space space(vacuum);
    Log bodies(space), shapes(space);
    addFloor(space);
    const Body cart =
        space[space.addBody({.position = {0, -20}, .shapes = {{Circle{5, {-20, 0}}}, {Circle{5, {20, 0}}}}})];
    bodies.beginAndEnd(anyBody, anyBody);
    shapes.beginAndEnd(anyShape, anyShape);
    CHECK(bodies.over(60) == "b");
    CHECK(shapes.over(0) == "bb");
    space.remove(cart.shapes().front());
    CHECK(bodies.over(5).empty());
    CHECK(shapes.over(0) == "e");
}
