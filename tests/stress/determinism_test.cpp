#include "testing.h"

#include <topple/space.h>

#include <bit>
#include <cstdlib>
#include <thread>

using namespace topple;

namespace {

/// Large enough for every phase to be shared between threads, with each kind of shape and both joint solvers.
Space busySpace() {
    Space space;
    space.addBody(
        {.type = BodyType::Static,
         .shapes = {{Polygon{{{-900, -900}, {-800, 0}, {0, 60}, {800, 0}, {900, -900}, {1000, 200}, {-1000, 200}}}},
                    {.geometry = Box{{300, 100}, {400, -20}}, .fluid = Fluid{2, 3}}}});
    space.addBody(
        {.type = BodyType::Kinematic, .position = {-300, -60}, .angularVel = 2, .shapes = {{Box{{160, 10}}}}});
    const std::vector<Geometry> kinds{Circle{9}, Box{{20, 14}}, Capsule{{-5, 0}, {5, 0}, 6}, Polygon{regular(11, 9, 5)},
                                      Polygon{{{-9, -9}, {9, -9}, {0, -3}, {9, 9}, {-9, 9}}}};
    BodyId last;
    for (int i = 0; i < 1200; ++i) {
        const int row = i / 60;
        const BodyId body = space.addBody({.position = {-720.0 + 24 * (i % 60) + row % 3, -140.0 - 24 * row},
                                           .velocity = {0, 300},
                                           .bullet = i % 97 == 0,
                                           .shapes = {{kinds[i % 5], i % 7 == 0 ? Material::rubber() : Material{}}}});
        if (row < 18 && i % 2 == 1) space.addJoint(PivotJoint{last, body, {12, 0}, {-12, 0}}, {.stiff = i % 8 != 1});
        if (row < 18 && i % 4 == 1) space.addJoint(AngleJoint{last, body, -0.5, 0.5});
        if (row == 19 && i % 6 == 0) space.addJoint(PivotJoint{space.world(), body, space[body].position(), {}});
        if (row == 19 && i % 6 != 0) space.addJoint(DistanceJoint{last, body, {}, {}, 0, 24});
        last = body;
    }
    return space;
}

std::uint64_t hashAfterRun(Space space, int threads = 1, JobLauncher launcher = {}) {
    space.setThreads(threads, std::move(launcher));
    for (int step = 0; step < 90; ++step) space.step(1.0 / 60);
    std::uint64_t hash = 0;
    for (const BodyId id : space.bodies())
        for (const double value :
             {space[id].position().x, space[id].position().y, space[id].rotation(), space[id].angularVel()})
            hash = (std::rotl(hash, 5) ^ std::bit_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15;
    return hash;
}

/// What g++ and clang both give. A change to the simulation changes it; build with both before writing in the new one.
constexpr std::uint64_t pinnedHash = 0x961184fa08009c73;

} // namespace

// CTest runs these a second time with TOPPLE_SIMD=baseline.
TEST_CASE("the bits are the same for every compiler, lane width and number of threads", "[bits]") {
    const int threads = GENERATE(1, 2, 4);
    CAPTURE(threads);
    CHECK(hashAfterRun(busySpace(), threads) == pinnedHash);
}

TEST_CASE("a game's own jobs give the same bits, whether they start at once or after the Space is gone", "[bits]") {
    std::vector<std::thread> threads;
    CHECK(hashAfterRun(busySpace(), 2, [&](std::function<void()> job) { threads.emplace_back(std::move(job)); }) ==
          pinnedHash);
    CHECK(threads.size() == 90);
    for (std::thread& thread : threads) thread.join();

    std::vector<std::function<void()>> late;
    CHECK(hashAfterRun(busySpace(), 3, [&](std::function<void()> job) { late.push_back(std::move(job)); }) ==
          pinnedHash);
    std::thread([&] {
        for (const auto& job : late) job();
    }).join();

    CHECK(hashAfterRun(busySpace(), 2, [](const std::function<void()>& job) { job(); }) == pinnedHash);
}
