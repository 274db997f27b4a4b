#pragma once

#include <topple/error.h>

#include <fmt/core.h>

namespace topple::tiled {

/// A small file can ask for a great deal of work, so each kind is counted before it is done. docs/tiled.md lists these.
class Budget {
public:
    static Budget cells() { return {1U << 24U, "cells in its tile layers"}; }
    static Budget corners() { return {1U << 21U, "corners in its collision shapes"}; }
    static Budget copiedBytes() { return {1U << 27U, "bytes of properties and points that objects inherit"}; }
    static Budget sheetPixels() { return {1U << 28U, "pixels in the images that tiles are cut from"}; }
    static Budget artPixels() { return {1U << 29U, "pixels in the pictures of its tiles"}; }
    static Budget drawnPixels() { return {1U << 31U, "pixels of tiles to draw"}; }

    /// Throws Error once the sum is over the limit.
    void spend(double amount) {
        spent_ += amount;
        if (spent_ > limit_) throw Error(fmt::format("the map has over {} {}, which is the limit", limit_, what_));
    }

private:
    Budget(std::uint32_t limit, const char* what) : limit_(limit), what_(what) {}

    std::uint32_t limit_;
    const char* what_;
    double spent_ = 0;
};

} // namespace topple::tiled
