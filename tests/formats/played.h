#pragma once

#include "exchange.h"
#include "figure.h"
#include "files.h"
#include "joint_ends.h"
#include "json_reader.h"

#include <testing.h>
#include <topple/level.h>

#include <QImage>

#include <set>

// Compares what another engine made of an export with what ours makes of the level.

/// What a consumer's script saw of one object. A body's position is its centre of mass.
struct Seen {
    topple::Vec2 position;
    double angle = 0;
    double mass = 0;
    double inertia = 0;
    std::set<std::string> tags;
    std::string note; ///< Its custom property of that name.
};

/// The report of a consumer's script: the bodies before and after a run, and the images after it.
struct Played {
    explicit Played(const std::string& report) {
        const topple::JsonDocument document(report);
        for (const auto& [key, into] :
             {std::pair("start", &start), std::pair("end", &end), std::pair("images", &images)}) {
            for (const topple::JsonMember& member : document.root().find(key)->members()) {
                const auto field = [&](const char* name) { return member.value.find(name).value(); };
                Seen& seen = (*into)[member.key];
                seen = {field("position").asVector(),
                        field("angle").asNumber(),
                        field("mass").asNumber(),
                        field("inertia").asNumber(),
                        {},
                        field("note").asString()};
                for (const topple::JsonValue tag : field("tags").items()) seen.tags.insert(tag.asString());
            }
        }
    }

    std::map<std::string, Seen> start, end, images;
    std::string notices;
};

/// A level in our own engine.
struct Ours {
    explicit Ours(const topple::Scene& scene) : space(scene.space.properties), level(space, scene) {}

    topple::Body operator[](const std::string& id) { return space[level.body(id)]; }
    Ours& run(int steps) {
        for (int i = 0; i < steps; ++i) space.step(level.stepSeconds());
        return *this;
    }

    topple::Space space;
    topple::Level level;
};

inline double turnBetween(double a, double b) {
    return std::abs(std::remainder(a - b, 2 * topple::pi));
}

inline void checkMassesAndPlaces(const topple::Scene& scene, const Played& played) {
    Ours ours(scene);
    for (const topple::scene::Body& body : scene.bodies) {
        INFO(body.id);
        REQUIRE(played.start.contains(body.id));
        const Seen& seen = played.start.at(body.id);
        CHECK(length(seen.position - ours[body.id].center()) < 0.01);
        CHECK(turnBetween(seen.angle, body.rotation) < 1e-4);
        if (body.type != topple::BodyType::Dynamic) continue;
        CHECK(seen.mass == Approx(ours[body.id].mass()).epsilon(1e-4));
        if (body.allowRotation) CHECK(seen.inertia == Approx(ours[body.id].inertia()).epsilon(1e-4));
    }
    CHECK(played.images.size() == scene.images.size());
}

/// A level as our engine leaves it after a long run, and the bodies that are asleep by then.
struct Settled {
    explicit Settled(topple::Scene level) : scene(std::move(level)) {
        Ours ours(scene);
        ours.run(900);
        for (const topple::scene::Body& body : ours.level.scene().bodies) {
            if (body.type != topple::BodyType::Dynamic) continue;
            const topple::Body now = ours[body.id];
            if (now.sleeping()) resting.insert(body.id);
            scene.bodies.update(body.key, [&](topple::scene::Body& record) {
                record.position = now.position();
                record.rotation = now.rotation();
                record.velocity = now.velocity();
                record.angularVel = now.angularVel();
            });
        }
    }

    topple::Scene scene;
    std::set<std::string> resting;
};

/// How many pixels an object may be out.
struct Leeway {
    double usual = 0;
    std::map<std::string, double> byStartOfId{};

    double of(const std::string& id) const {
        for (const auto& [start, margin] : byStartOfId)
            if (id.starts_with(start)) return margin;
        return usual;
    }
};

inline std::set<topple::Key> bodiesInFluids(const topple::Scene& scene) {
    std::set<topple::Key> wet;
    const auto boundsOf = [&](const topple::scene::Body& body, const topple::scene::Shape& shape) {
        return topple::Figure::of(shape).bounds(topple::poseOf(scene, body.key));
    };
    for (const topple::scene::Body& pool : scene.bodies) {
        for (const topple::scene::Shape& water : pool.shapes) {
            if (water.fluid == topple::Key::None) continue;
            for (const topple::scene::Body& body : scene.bodies)
                for (const topple::scene::Shape& shape : body.shapes)
                    if (boundsOf(body, shape).overlaps(boundsOf(pool, water))) wet.insert(body.key);
        }
    }
    return wet;
}

/// A body need not rest if the export said that it left out what holds it up: a fluid, or a joint of its assembly.
inline void checkResting(const Settled& settled, const Played& played, const Leeway& leeway) {
    const topple::Scene& scene = settled.scene;
    std::set<topple::Key> loose = bodiesInFluids(scene);
    for (std::size_t pass = 0; pass < scene.joints.size(); ++pass) {
        for (const topple::scene::Joint& joint : scene.joints) {
            const auto ends = topple::endsOf(joint);
            const bool leftOut = played.notices.find("\"" + joint.id + "\": left out") != std::string::npos;
            if (!leftOut && std::ranges::none_of(ends, [&](const auto& end) { return loose.contains(end.body); }))
                continue;
            for (const auto& end : ends)
                if (end.body != topple::scene::builtin::world) loose.insert(end.body);
        }
    }
    for (const std::string& id : settled.resting) {
        INFO(id);
        if (!loose.contains(bodyNamed(scene, id).key))
            CHECK(length(played.end.at(id).position - played.start.at(id).position) < leeway.of(id));
    }
}

/// Pivots, welds, rods, ropes and lines, after the run.
inline void checkJointsHold(const topple::Scene& scene, const Played& played, const Leeway& leeway) {
    using enum topple::scene::JointType;
    Ours ours(scene);
    const auto poseOf = [&](topple::Key key) {
        if (key == topple::scene::builtin::world) return topple::Transform();
        const std::string id(scene.idOf(key));
        const Seen& seen = played.end.at(id);
        return topple::Transform::pose(seen.position - rotate(ours[id].toLocal(ours[id].center()), seen.angle),
                                       seen.angle);
    };
    for (const topple::scene::Joint& joint : scene.joints) {
        if (!joint.stiff || !joint.active || !std::set{Pivot, Weld, Distance, Line}.contains(joint.type)) continue;
        INFO(joint.id);
        const topple::Transform first = poseOf(joint.body1);
        const topple::Transform second = poseOf(joint.body2);
        const topple::Vec2 gap = second.point(joint.anchor2) - first.point(joint.anchor1);
        const auto beyond = [&](double value) {
            return std::max(joint.min.value_or(value) - value, value - joint.max.value_or(value));
        };
        const topple::Vec2 along = unit(first.vector(joint.direction));
        double error = joint.type == Distance ? beyond(length(gap)) : length(gap);
        if (joint.type == Line) error = std::max(beyond(dot(gap, along)), std::abs(cross(gap, along)));
        CHECK(error < leeway.of(joint.id));
        if (joint.type == Weld) CHECK(turnBetween(angleOf(second.xAxis) - angleOf(first.xAxis), joint.phase) < 0.05);
    }
}

/// A triangle in the top left corner of a 128 by 128 sprite, which spins in empty space.
inline topple::Scene spinningCorner(const TempFolder& folder) {
    QImage sprite(128, 128, QImage::Format_ARGB32);
    sprite.fill(Qt::red);
    sprite.save(QString::fromStdString(topple::toText(folder / "corner.png")));
    return levelOf(R"("space": {"gravity": [0, 0], "linearDrag": 0, "angularDrag": 0},
        "bodies": [{"id": "corner", "position": [300, 200], "rotation": 0.5, "angularVel": 2,
                    "shapes": [{"type": "polygon", "outline": [[-64, -64], [-16, -64], [-64, -28]]}]}],
        "images": [{"id": "art", "path": "corner.png", "body": "corner"}])",
                   folder.path());
}

/// After a second: the body turned about the triangle's centroid, and the sprite's corner is still on it.
inline void checkSpinningCorner(const Played& played) {
    const topple::Vec2 centroid{-48, -52};
    const Seen& body = played.end.at("corner");
    const Seen& art = played.images.at("art");
    CHECK(turnBetween(body.angle, 2.5) < 0.05);
    CHECK(length(body.position - (topple::Vec2{300, 200} + rotate(centroid, 0.5))) < 0.01);
    CHECK(turnBetween(art.angle, body.angle) < 1e-4);
    CHECK(length(art.position + rotate(centroid, art.angle) - body.position) < 0.01);
}

/// Each body tries one thing that both exports carry over. They are far enough apart not to meet.
inline topple::Scene workshop() {
    const auto crate = [](const std::string& id, int x, int y, const std::string& more = "",
                          const std::string& shape = "") {
        return R"(, {"id": ")" + id + R"(", "position": [)" + std::to_string(x) + ", " + std::to_string(y) + "]" +
               more + R"(, "shapes": [{"type": "box", "size": [40, 40])" + shape + "}]}";
    };
    return levelOf(
        R"("space": {"gravity": [0, 500], "linearDrag": 0, "angularDrag": 0},
        "filters": [{"id": "ghost", "collisionGroup": 1, "collisionMask": 2}],
        "groups": [{"id": "kin", "ignore": true}],
        "bodies": [
          {"id": "floor", "type": "static", "position": [0, 120], "shapes": [{"type": "box", "size": [2000, 40]}]},
          {"id": "wire", "type": "static", "shapes": [{"type": "polyline", "points": [[1300, 100], [1100, 100]]}]},
          {"id": "log", "position": [-200, 80], "shapes": [{"type": "capsule", "from": [-30, 5], "to": [30, 5], "radius": 10}]},
          {"id": "ball", "position": [-400, 70], "shapes": [{"type": "circle", "radius": 20, "center": [0, 5]}]})" +
        crate("on-wire", 1200, 75) + crate("ghost", 0, 70, "", R"(, "filter": "ghost")") +
        crate("below", 200, 80, R"(, "group": "kin")") + crate("above", 200, 35, R"(, "group": "kin")") +
        crate("gate", 400, 60, R"(, "type": "static")", R"(, "sensor": true)") + crate("through", 400, 20) +
        crate("lift", 2000, 0, R"(, "type": "kinematic", "velocity": [10, -30], "angularVel": 0.5)") +
        crate("thrown", 3000, 0, R"(, "velocity": [50, -200], "gravityScale": 0.5, "force": [16, 0])") +
        crate("axle", 4000, 0, R"(, "allowMovement": false, "angularVel": 1)") + crate("sprung", 5000, 100) +
        crate("roped", 6000, 50) + crate("rod", 7100, 0) + crate("welded", 8050, 0) + crate("slider", 9000, 0) +
        R"(], "joints": [
          {"id": "spring", "type": "distance", "body1": "world", "body2": "sprung", "anchor1": [5000, 0], "min": 100,
           "max": 100, "stiff": false, "frequency": 1, "damping": 0.7},
          {"id": "rope", "type": "distance", "body1": "world", "body2": "roped", "anchor1": [6000, 0], "max": 90},
          {"id": "bar", "type": "distance", "body1": "world", "body2": "rod", "anchor1": [7000, 0], "min": 100, "max": 100},
          {"id": "weld", "type": "weld", "body1": "world", "body2": "welded", "anchor1": [8030, 0], "anchor2": [-20, 0]},
          {"id": "rail", "type": "line", "body1": "world", "body2": "slider", "anchor1": [9000, 0], "direction": [3, 4],
           "min": -10, "max": 50}])");
}

/// After two seconds.
inline void checkWorkshop(const Played& played) {
    const topple::Scene scene = workshop();
    checkMassesAndPlaces(scene, played);
    checkJointsHold(scene, played, {1.5});
    Ours ours(scene);
    ours.run(120);
    // A step's gravity is added at its start there and in sub-steps here, and Matter's pendulums lose energy.
    const Leeway leeway{2, {{"ghost", 8}, {"thrown", 4}, {"rod", 30}}};
    for (const topple::scene::Body& body : scene.bodies) {
        const Seen& seen = played.end.at(body.id);
        INFO(body.id << " is at " << seen.position.x << ", " << seen.position.y);
        CHECK(length(seen.position - ours[body.id].center()) < leeway.of(body.id));
    }
    for (const char* id : {"lift", "axle"}) CHECK(turnBetween(played.end.at(id).angle, ours[id].rotation()) < 0.05);
}

inline const std::string oddName = R"(a "b" \ <i>.:@% ящик 箱)";
inline const std::string oddNote = "\"q\" / \\n </script> ]\nстрока";

inline topple::Scene oddlyNamed() {
    return levelOf(R"("cbTypes": [{"id": "\"метка\" <b>"}], "bodies": [
        {"id": "a \"b\" \\ <i>.:@% ящик 箱", "cbTypes": ["\"метка\" <b>"], "shapes": [{"type": "circle", "radius": 5}],
         "custom": {"note": "\"q\" / \\n </script> ]\nстрока", "top/speed": 3}},
        {"id": "__proto__", "position": [50, 0], "shapes": [{"type": "circle", "radius": 5}]},
        {"id": "bodies", "position": [100, 0], "shapes": [{"type": "circle", "radius": 5}]}],
        "joints": [{"id": "\"pin\"", "type": "pivot", "body1": "world", "body2": "a \"b\" \\ <i>.:@% ящик 箱"}])");
}
