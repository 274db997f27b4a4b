#pragma once

#include <topple/error.h>

#include <string>

namespace topple::svg {

/// What one drawing may cost. A few lines of <use> can stand for billions of shapes, so a file's size is no guide.
class Budget {
public:
    explicit Budget(std::size_t fileBytes) : mostSteps_(40'000'000 + 2 * fileBytes) {}

    void spendElement() {
        if (++elements_ > mostElements)
            throw Error("the drawing has over 200,000 elements, counting each copy that <use> makes");
    }
    void spendVertices(double count) { requireRoomFor(vertices_ += count); }
    static void requireRoomFor(double vertices) {
        if (!(vertices <= mostVertices))
            throw Error("the drawing has over 1,000,000 vertices: simplify it, or raise the tolerance");
    }
    /// A step is a byte read, a selector tried or an edge passed.
    void spendSteps(std::size_t count) {
        steps_ += count;
        if (steps_ > mostSteps_) throw Error("the drawing is too intricate: simplify it, or split it up");
    }

private:
    static constexpr std::size_t mostElements = 200'000;
    static constexpr double mostVertices = 1'000'000;

    std::size_t mostSteps_;
    std::size_t elements_ = 0;
    std::size_t steps_ = 0;
    double vertices_ = 0;
};

} // namespace topple::svg
