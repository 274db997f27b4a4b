#pragma once

#include <string>

/// A level as a file holds it: a ball rolls down a ramp and along the floor to a goal. With the ramp at x = 400 in
/// place of 100, the ball drops straight to the floor. `more` is further keys, each after a comma.
inline std::string rampLevel(const std::string& more = "", int rampX = 100) {
    return R"({"format": "topple-scene", "version": 1, "bodies": [
        {"id": "floor", "type": "static", "position": [400, 420], "shapes": [{"type": "box", "size": [2000, 40]}]},
        {"id": "ramp", "type": "static", "position": [)" +
           std::to_string(rampX) + R"(, 300], "rotation": 0.5, "shapes": [{"type": "box", "size": [300, 10]}]},
        {"id": "ball", "position": [20, 200], "shapes": [{"type": "circle", "radius": 10}]},
        {"id": "goal", "type": "static", "position": [700, 370],
         "shapes": [{"type": "box", "size": [40, 60], "sensor": true}]}])" +
           more + "}";
}

inline const std::string rampTest = R"(, "tests": [{"id": "roll", "seconds": 6}], "checks": [
    {"id": "arrives", "type": "reaches", "test": "roll", "body": "ball", "other": "goal", "within": 5}])";
