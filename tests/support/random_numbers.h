#pragma once

#include <topple/math.h>

#include <random>

/// Seeded numbers that are the same with every standard library.
class RandomNumbers {
public:
    explicit RandomNumbers(unsigned seed) : engine_(seed) {}

    double between(double least, double most) {
        return least + (most - least) * static_cast<double>(engine_()) / 0x1p32;
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    /// Up to `reach` from the origin along each axis.
    topple::Vec2 point(double reach) { return {between(-reach, reach), between(-reach, reach)}; }

private:
    std::mt19937 engine_;
};
