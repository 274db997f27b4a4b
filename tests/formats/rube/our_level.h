#pragma once

#include "box2d_level.h"
#include "exchange.h"

#include <testing.h>
#include <topple/level.h>

/// A scene in our engine.
struct OurLevel {
    topple::Space space;
    topple::Level level;

    explicit OurLevel(const topple::Scene& scene) : space(scene.space.properties), level(space, scene) {}

    topple::Body body(const std::string& id) { return space[level.body(id)]; }
    void run(int steps) {
        for (int i = 0; i < steps; ++i) space.step(level.stepSeconds());
    }
};

/// A scene written as RUBE and loaded into Box2D.
struct Exported {
    TempFolder folder;
    std::filesystem::path file = folder / "level.json";
    std::string notices;
    Box2dLevel box2d;

    explicit Exported(const topple::Scene& scene, double pixelsPerMetre = 32)
        : notices(exportTo(file, scene, {.type = topple::scene::ExportType::Rube, .pixelsPerMetre = pixelsPerMetre})),
          box2d(file, pixelsPerMetre) {}
};

/// Steps both, and checks ten times a second that each dynamic body is at the same place in each.
inline void checkSameMotion(const topple::Scene& scene, Box2dLevel& box2d, int steps, double pixels, double radians) {
    OurLevel ours(scene);
    std::map<std::string, std::pair<double, double>> worst;
    for (int step = 0; step < steps; step += 6) {
        ours.run(6);
        box2d.run(6);
        for (const topple::scene::Body& body : scene.bodies) {
            if (body.type != topple::BodyType::Dynamic) continue;
            auto& [apart, turned] = worst[body.id];
            apart = std::max(apart, length(ours.body(body.id).position() - box2d.positionOf(body.id)));
            turned = std::max(turned, std::abs(ours.body(body.id).rotation() - box2d.rotationOf(body.id)));
        }
    }
    for (const auto& entry : worst) {
        INFO(entry.first);
        CHECK(entry.second.first < pixels);
        CHECK(entry.second.second < radians);
    }
}
