#include "frozen_level.h"

#include <topple/game.h>

namespace release1 {

TEST_CASE("both forms of format 1 are the same level, and it plays") {
    const Scene text = opened("topple");
    const Scene binary = opened("topplebin");
    CHECK((text == binary));
    CHECK((parseScene(serializeScene(binary, SceneFormat::Text)) == text));
    Scene unbaked = binary;
    unbaked.baked.reset();
    for (const Scene& level : {text, binary, unbaked}) {
        Game game(level);
        CHECK((game.space().bodies().size() == 6 && game.space().joints().size() == 9));
        CHECK(game.space()[game.level().body("hook")].mass() == within(0.03, 1950 * 0.5 / 1000));
        for (int i = 0; i < 120; ++i) game.step();
        const Body lift = game.space()[game.level().body("lift")];
        CHECK(closeTo(lift.position(), {700, 290}, 0.1));
        CHECK(lift.rotation() == within(0.01, 0.25));
    }
}

TEST_CASE_METHOD(Frozen, "format 1 holds settings and a library") {
    CHECK(level.space == scene::Settings{.properties = {{5, 500}, 0.02, 0.03, false, 3, 2, 5},
                                         .stepRate = 120,
                                         .seed = 7,
                                         .custom = {{"music", std::string("cave.ogg")},
                                                    {"boss", true},
                                                    {"par", 42.5},
                                                    {"wind", Vec2{3, 0}},
                                                    {"fog", scene::Color{0x10, 0x20, 0x30, 0x40}}},
                                         .behaviours = {key(Kind::Behaviour, "patrol")}});
    CHECK(*scene::findProperty<double>(level.space.custom, "par") == 42.5);
    CHECK(scene::findProperty<bool>(level.space.custom, "par") == nullptr);
    expect(level.materials, scene::Material{.id = "jelly",
                                            .properties = {infinity, 0.1, 0.2, 0.3, 0.4},
                                            .color = scene::Color{255, 0x88, 0}});
    expect(level.filters,
           scene::Filter{.key = key(Kind::Filter, "ghost"), .id = "ghost", .properties = {2, ~2U, 4, 5, 1U << 31, 7}});
    expect(level.fluids,
           scene::Fluid{.key = key(Kind::Fluid, "water"), .id = "water", .properties = {2, 3, Vec2{0, 400}}});
    expect(level.groups, scene::Group{.id = "limbs", .ignore = true, .parent = key(Kind::Group, "everyone")});
    const Key cart = key(Kind::Compound, "cart");
    expect(level.compounds,
           scene::Compound{.id = "axle", .parent = cart, .group = key(Kind::Group, "limbs"), .cbTypes = {spike()}});
    expect(level.compounds, {.id = "trailer",
                             .position = {900, 0},
                             .rotation = 0.5,
                             .scale = {-1, 1},
                             .original = cart,
                             .custom = {{"tows", cart}, {"driver", Key::None}}});
    expect(level.layers,
           scene::Layer{.id = "sky", .hidden = true, .locked = true, .custom = {{"scroll", 0.5}}, .z = 900});
    expect(level.images, scene::Image{.id = "clouds",
                                      .path = "art/clouds \xc3\xa9.png",
                                      .position = {400, 100},
                                      .rotation = 0.1,
                                      .scale = {-2, 2},
                                      .opacity = 0.5,
                                      .layer = key(Kind::Layer, "sky"),
                                      .custom = {{"tiles", true}},
                                      .z = 5});
    expect(level.images,
           {.id = "moss", .path = "moss.png", .body = body("ledge"), .original = key(Kind::Image, "clouds")});
    expect(level.behaviours,
           scene::Behaviour{.id = "patrol", .script = "scripts/patrol.js", .parameters = {{"speed", 40.0}}});
}

TEST_CASE_METHOD(Frozen, "format 1 holds bodies and shapes") {
    using scene::ShapeType;
    const auto& bodies = level.bodies;
    expect(bodies, {.id = "floor",
                    .type = BodyType::Static,
                    .position = {400, 580},
                    .surfaceVel = {30, 0},
                    .kinematicVel = {1, 2},
                    .kinAngVel = 0.5,
                    .cbTypes = {spike()},
                    .shapes = bodies[0].shapes});
    expect(bodies, {.id = "ball",
                    .position = {400, 100},
                    .rotation = 7.5,
                    .velocity = {3, 4},
                    .angularVel = -1,
                    .force = {10, 20},
                    .torque = 30,
                    .bullet = true,
                    .gravityScale = 0.5,
                    .mass = 2,
                    .inertia = 150,
                    .compound = key(Kind::Compound, "axle"),
                    .group = key(Kind::Group, "limbs"),
                    .cbTypes = {hero()},
                    .shapes = bodies[2].shapes});
    expect(bodies, {.id = "peg",
                    .position = {100, 100},
                    .allowMovement = false,
                    .allowRotation = false,
                    .disableCCD = true,
                    .shapes = bodies[4].shapes});
    expect(bodies, {.id = "ledge",
                    .type = BodyType::Static,
                    .position = {900, 0},
                    .compound = key(Kind::Compound, "trailer"),
                    .layer = key(Kind::Layer, "front"),
                    .original = body("floor"),
                    .custom = {{"opens", joint("hinge")}},
                    .shapes = bodies[5].shapes,
                    .z = -20,
                    .behaviours = level.space.behaviours});
    expectShape(bodies[0], 0,
                {.type = ShapeType::Polyline, .points = Ring{{-400, 0}, {400, 0}, {0, 60}}, .closed = true});
    expectShape(bodies[0], 1,
                {.id = "pool",
                 .type = ShapeType::Box,
                 .center = {300, -40},
                 .size = {100, 80},
                 .rotation = 0.1,
                 .fluid = key(Kind::Fluid, "water")});
    expectShape(bodies[1], 0,
                {.type = ShapeType::Capsule,
                 .radius = 5,
                 .from = {-20, 0},
                 .to = {20, 0},
                 .filter = key(Kind::Filter, "ghost"),
                 .sensor = true});
    expectShape(bodies[2], 0,
                {.type = ShapeType::Circle,
                 .radius = 10,
                 .center = {1, 0},
                 .material = scene::builtin::rubber,
                 .group = key(Kind::Group, "everyone"),
                 .cbTypes = {spike()}});
    expectShape(bodies[3], 0,
                {.type = ShapeType::Polygon,
                 .outline = Ring{{0, 0}, {60, 0}, {60, 20}, {20, 20}, {20, 60}, {0, 60}},
                 .holes = Region{{{4, 4}, {14, 4}, {4, 14}}},
                 .simplify = 0.5,
                 .decomposition = Decomposition::Triangular,
                 .material = key(Kind::Material, "wood")});
    expectShape(bodies[5], 0, {.radius = 5, .original = 0U, .custom = {{"sound", std::string("infinity")}}});
}

TEST_CASE_METHOD(Frozen, "format 1 holds joints and listeners") {
    using scene::JointType;
    const Key world = scene::builtin::world, ball = body("ball"), hook = body("hook");
    const auto& joints = level.joints;
    expect(joints, scene::Joint{.id = "hinge",
                                .type = JointType::Pivot,
                                .body1 = world,
                                .body2 = hook,
                                .anchor1 = {210, 310},
                                .anchor2 = {10, 10},
                                .ignore = true,
                                .stiff = false,
                                .frequency = 4,
                                .damping = 0.5,
                                .maxForce = 1e6,
                                .maxError = 50,
                                .breakUnderForce = true,
                                .breakUnderError = true,
                                .removeOnBreak = false,
                                .compound = key(Kind::Compound, "cart"),
                                .cbTypes = {spike()}});
    expect(joints,
           {.id = "glue", .type = JointType::Weld, .body1 = ball, .body2 = hook, .phase = 0.75, .active = false});
    expect(joints,
           {.id = "leash", .type = JointType::Distance, .body1 = body("peg"), .body2 = ball, .min = 5, .max = 600});
    expect(joints, {.id = "gear",
                    .type = JointType::Angle,
                    .body1 = hook,
                    .body2 = ball,
                    .min = -100,
                    .max = 100,
                    .ratio = 2,
                    .maxForce = 500});
    expect(joints, {.id = "rail",
                    .type = JointType::Line,
                    .body1 = world,
                    .body2 = ball,
                    .anchor1 = {400, 100},
                    .direction = {0, 1},
                    .min = -50,
                    .max = 900});
    expect(joints, {.id = "drive", .type = JointType::Motor, .body1 = world, .body2 = ball, .rate = 3});
    expect(joints, {.id = "hoist",
                    .type = JointType::Pulley,
                    .body1 = world,
                    .body2 = ball,
                    .body3 = world,
                    .body4 = hook,
                    .anchor3 = {200, 0},
                    .anchor4 = {1, 1},
                    .max = 5000,
                    .ratio = 1.5});
    expect(joints, {.id = "custom",
                    .type = JointType::Symbolic,
                    .source = "body a, b\nscalar gap\nvector axis\nconstraint (b.position - a.position) dot axis - gap",
                    .bodies = {scene::NamedBody{.name = "a", .body = hook}, {"b", ball}},
                    .parameters = {scene::Parameter{.name = "gap", .value = 200.0}, {"axis", Vec2{1, 0}}},
                    .active = false});
    expect(joints, {.id = "spare",
                    .body1 = body("ledge"),
                    .body2 = hook,
                    .active = false,
                    .original = joint("hinge"),
                    .custom = {{"creaks", true}}});

    const auto& listeners = level.listeners;
    const scene::Options spikes{.include = {spike()}, .exclude = {}};
    expect(listeners, scene::Listener{.id = "ouch",
                                      .event = CbEvent::Ongoing,
                                      .interaction = InteractionType::Any,
                                      .options1 = {{hero()}, {scene::builtin::anyShape}},
                                      .options2 = {{spike()}, {scene::builtin::anyCompound}},
                                      .precedence = -2,
                                      .allowSleepingCallbacks = true});
    expect(listeners, {.id = "rest",
                       .event = CbEvent::Sleep,
                       .subject = scene::Subject::Joint,
                       .options1 = {{scene::builtin::anyConstraint}}});
    expect(listeners, {.id = "allow",
                       .event = CbEvent::Pre,
                       .options1 = {{scene::builtin::anyBody}},
                       .options2 = spikes,
                       .flag = PreFlag::AcceptOnce,
                       .pure = true});
    expect(listeners,
           {.id = "ledge", .event = CbEvent::Pre, .options1 = spikes, .options2 = spikes, .oneWay = Vec2{0, -1}});
    expect(listeners, {.id = "meet", .event = CbEvent::Begin, .interaction = InteractionType::Sensor});
    expect(listeners, {.id = "part", .event = CbEvent::End, .interaction = InteractionType::Fluid});
    expect(listeners, {.id = "stir", .event = CbEvent::Wake, .subject = scene::Subject::Body});
    expect(listeners, {.id = "snap", .event = CbEvent::Break});
    expectLast(listeners, &scene::Listener::flag, {PreFlag::Accept, PreFlag::Ignore, PreFlag::IgnoreOnce});
}

} // namespace release1
