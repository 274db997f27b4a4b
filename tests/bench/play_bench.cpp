// Times rewinding and ghost paths on a level that never rests. Usage: play_bench [BODIES [MINUTES]]
#include "forecast.h"
#include "timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <semaphore>

using namespace topple;

namespace {

template <class Work>
double millisecondsOf(const Work& work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void report(std::string_view what, std::vector<double> times) {
    std::ranges::sort(times);
    fmt::print("{:<34}median {:6.1f} ms, worst {:6.1f} ms\n", what, times[times.size() / 2], times.back());
}

/// The most memory that the process has held, where the system says.
std::string peakMemory() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;)
        if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes)
            return fmt::format("{:.0f} MB", kibibytes * 1024 / 1e6);
    return "unknown";
}

/// Boxes and discs in a turning drum, so that all are awake and touching at every step.
Scene drum(int count) {
    Scene scene;
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const double side = columns * 32.0;
    scene::Body walls{.key = scene.newKey(), .id = "drum", .type = BodyType::Kinematic, .angularVel = 0.4};
    for (const Vec2 out : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        scene::Shape wall{.key = scene.newKey(), .type = scene::ShapeType::Box};
        wall.center = out * (side / 2 + 20);
        wall.size = out.x != 0 ? Vec2{40, side + 80} : Vec2{side + 80, 40};
        walls.shapes.push_back(wall);
    }
    scene.bodies.set(walls);
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, columns);
        scene::Shape shape{.key = scene.newKey(), .type = i % 2 ? scene::ShapeType::Box : scene::ShapeType::Circle};
        shape.size = {20, 20};
        shape.radius = 11;
        scene.bodies.set({.key = scene.newKey(),
                          .id = fmt::format("piece{}", i),
                          .position = {(column - columns / 2.0) * 23, side / 2 - 12 - row * 23},
                          .shapes = {shape}});
    }
    return scene;
}

void timeGhostPaths() {
    Forecast::Question question{.scene = drum(200), .seconds = 3};
    for (std::size_t i = 1; i <= 10; ++i) question.bodies.push_back(question.scene.bodies[i].key);
    std::counting_semaphore<> answered(0);
    Forecaster forecaster([&] { answered.release(); });
    std::vector<double> times(20);
    for (double& time : times) {
        time = millisecondsOf([&] {
            forecaster.ask(question);
            answered.acquire();
        });
    }
    report("ghost paths, 3 s of 200 bodies", times);
}

void timeRewinding(int bodies, double minutes) {
    const Scene scene = drum(bodies);
    const auto steps = static_cast<std::uint64_t>(minutes * 60 * scene.space.stepRate);
    Timeline timeline(scene);
    const double playing = millisecondsOf([&] {
        timeline.apply(input::Grab{scene.bodies[1].key, scene.bodies[1].position});
        while (timeline.now() < steps) {
            timeline.apply(input::Pull{direction(static_cast<double>(timeline.now()) / 60) * 200});
            timeline.step();
            timeline.takeChanges();
        }
    });
    fmt::print("{} bodies, {} steps of {:.3f} ms; a copy of the Space holds {:.2f} MB\n", bodies, steps,
               playing / static_cast<double>(steps),
               static_cast<double>(timeline.simulation().save().game.space().bytes()) / 1e6);

    std::mt19937 random(1);
    std::vector<double> times(200);
    for (double& time : times) time = millisecondsOf([&] { timeline.seek(random() % (steps + 1)); });
    report("a seek to a random step", times);
    timeline.seek(steps / 2);
    for (double& time : times)
        time = millisecondsOf([&] { timeline.seek(std::max<std::uint64_t>(timeline.now(), 1) - 1); });
    report("a step back", times);
    fmt::print("keyframes {:.0f} MB; the whole process at most {}\n",
               static_cast<double>(timeline.keyframeBytes()) / 1e6, peakMemory());
}

} // namespace

int main(int argc, char** argv) {
    timeGhostPaths();
    timeRewinding(argc > 1 ? std::max(1, std::atoi(argv[1])) : 1000, argc > 2 ? std::max(0.1, std::atof(argv[2])) : 10);
}
