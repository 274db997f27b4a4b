#include "frozen_level.h"

namespace release1 {

TEST_CASE_METHOD(Frozen, "format 1 holds rules") {
    using scene::Action, scene::JointField, scene::Switch, scene::Target, scene::Trigger;
    const Key ouch = listener("ouch"), meet = listener("meet"), hinge = joint("hinge");
    const auto& rules = level.rules;
    expect(rules, scene::Rule{.key = key(Kind::Rule, "jump"),
                              .id = "jump",
                              .type = Action::Impulse,
                              .when = Trigger::Pressed,
                              .input = "Space",
                              .body = body("ball"),
                              .vector = {0, -500},
                              .spin = 2,
                              .local = true,
                              .grounded = true,
                              .topSpeed = 300});
    expect(rules, {.id = "blow",
                   .type = Action::Push,
                   .listener = ouch,
                   .target = Target::Tagged,
                   .cbType = spike(),
                   .vector = {10, 0},
                   .spin = 3});
    expect(rules,
           {.id = "wind", .type = Action::Drive, .when = Trigger::Held, .input = "Right", .joint = hinge, .rate = 4});
    expect(rules,
           {.id = "mend", .type = Action::SwitchJoint, .listener = ouch, .joint = joint("spare"), .to = Switch::On});
    expect(rules, {.id = "limit",
                   .type = Action::SetJoint,
                   .when = Trigger::Released,
                   .input = "L",
                   .joint = hinge,
                   .setting = JointField::MaxForce,
                   .value = 9});
    expect(rules, {.id = "score", .type = Action::Count, .listener = ouch, .counter = "hits", .amount = 2});
    expect(rules, {.id = "cheer",
                   .type = Action::Message,
                   .when = Trigger::Always,
                   .needs = "hits",
                   .atLeast = 6,
                   .text = "Well done",
                   .seconds = 1});
    expect(rules,
           {.id = "take", .type = Action::Remove, .when = Trigger::Heard, .listener = meet, .target = Target::Second});
    expect(rules, {.id = "finish", .type = Action::Win, .listener = meet, .text = "Home"});
    expect(rules, {.id = "fail", .type = Action::Lose, .listener = listener("part")});
    expect(rules, {.id = "again", .type = Action::Restart, .when = Trigger::Pressed, .input = "R"});
    expect(rules, {.id = "flip",
                   .type = Action::SwitchJoint,
                   .listener = listener("snap"),
                   .target = Target::First,
                   .to = Switch::Toggle});
    expect(rules, {.id = "loose",
                   .type = Action::SwitchJoint,
                   .when = Trigger::Start,
                   .target = Target::Named,
                   .joint = joint("glue"),
                   .to = Switch::Off});
    expectLast(rules, &scene::Rule::setting, {JointField::Rate, JointField::Min, JointField::Max, JointField::Both});
}

TEST_CASE_METHOD(Frozen, "format 1 holds play-tests, imports and exports") {
    using scene::CheckType, scene::ExportType, scene::ImportType;
    using Verb = scene::Cue::Verb;
    const Key ball = body("ball");
    expect(level.tests,
           scene::Test{.id = "throw",
                       .seconds = 2.5,
                       .input = {{0, Verb::Press, "Right"},
                                 {.step = 5, .verb = Verb::Grab, .body = ball, .point = {400.25, -100}},
                                 {.step = 6, .verb = Verb::Pull, .point = {420, 90}},
                                 {9, Verb::Drop},
                                 {.step = 9, .verb = Verb::Mouse, .point = {1, 2}, .down = true},
                                 {.step = 10, .verb = Verb::Mouse, .point = {1, 2}},
                                 {.step = 30, .verb = Verb::Release, .input = "Right"},
                                 {.step = 60, .verb = Verb::Blast, .point = {400, 500}, .radius = 150, .speed = 900}}});
    const auto& checks = level.checks;
    expect(checks, scene::Check{.key = key(Kind::Check, "lands"),
                                .id = "lands",
                                .type = CheckType::Reaches,
                                .test = key(Kind::Test, "throw"),
                                .body = ball,
                                .other = body("floor"),
                                .within = 2});
    expect(checks,
           {.id = "unhurt", .type = CheckType::Heard, .listener = listener("ouch"), .atLeast = 3, .never = true});
    expect(checks, {.id = "scores", .type = CheckType::Counts, .counter = "hits"});
    expect(checks, {.id = "hangs", .type = CheckType::Holds, .joint = joint("hinge")});
    expect(checks, {.id = "bounds", .type = CheckType::Inside, .body = ball, .from = {-10, -20}, .to = {900, 700}});
    expectLast(checks, &scene::Check::type, {CheckType::Won, CheckType::Lost, CheckType::Rests});

    expect(level.imports, scene::Import{.key = key(Kind::Import, "map"),
                                        .id = "map",
                                        .type = ImportType::Tiled,
                                        .path = "maps/cave.tmx",
                                        .scale = 2,
                                        .tolerance = 0.25,
                                        .names = {{"friction", std::string("grip")}},
                                        .parts = {{"object 7", body("ledge")}},
                                        .positions = {{"object 7", Vec2{10, 20}}},
                                        .rotations = {{"object 7", 0.5}},
                                        .checksums = {{"object 7", std::string("1f 2e 3d")}}});
    expect(level.imports, {.id = "rig", .type = ImportType::Rube, .path = "rig.json", .pixelsPerMetre = 50});
    expect(level.imports, {.id = "sprite", .type = ImportType::Image, .path = "art/ball.png", .threshold = 64});
    expectLast(level.imports, &scene::Import::type, {ImportType::Svg, ImportType::PhysicsEditor});
    expect(level.exports, scene::Export{.key = key(Kind::Export, "rube"),
                                        .id = "rube",
                                        .type = ExportType::Rube,
                                        .path = "../game/cave.json",
                                        .pixelsPerMetre = 20,
                                        .copyImages = true});
    expectLast(level.exports, &scene::Export::type,
               {ExportType::Topple, ExportType::Godot3, ExportType::Godot4, ExportType::Phaser, ExportType::Tiled,
                ExportType::Svg});
}

} // namespace release1
