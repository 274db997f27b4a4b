#pragma once

#include "json_reader.h"

#include <box2d/box2d.h>

#include <filesystem>
#include <map>
#include <memory>

/// A RUBE file in Box2D 2.4, with the defaults that the format's loaders have. It shares only the JSON parser with the
/// importer. Debian builds Box2D with its assertions, so a shape or mass that it dislikes ends the tests.
class Box2dLevel {
public:
    explicit Box2dLevel(const std::filesystem::path& file, double pixelsPerMetre = 32);

    void run(int steps);

    topple::JsonValue json() const { return document_.root(); }
    b2Body& body(const std::string& name) const { return *bodies_.at(bodyIndices_.at(name)); }
    b2Joint& joint(const std::string& name) const { return *joints_.at(jointIndices_.at(name)); }
    const std::vector<b2Joint*>& joints() const { return joints_; }

    // These are in pixels, with y down.
    topple::Vec2 pixels(b2Vec2 metres) const { return topple::Vec2{metres.x, -metres.y} * pixelsPerMetre_; }
    topple::Vec2 positionOf(const std::string& name) const { return pixels(body(name).GetPosition()); }
    double rotationOf(const std::string& name) const { return -body(name).GetAngle(); }
    bool covers(const std::string& name, topple::Vec2 point) const;

private:
    void addBody(topple::JsonValue json);
    b2Joint* makeJoint(topple::JsonValue json);

    topple::JsonDocument document_;
    double pixelsPerMetre_;
    std::unique_ptr<b2World> world_;
    std::vector<b2Body*> bodies_;
    std::vector<b2Joint*> joints_;
    std::map<std::string, std::size_t> bodyIndices_, jointIndices_;
};

std::vector<topple::JsonValue> listIn(topple::JsonValue object, std::string_view key);
