#include "palette.h"

#include <array>
#include <cmath>
#include <utility>

namespace topple {

Color mix(Color from, Color to, double share) {
    const auto blend = [share](int a, int b) { return static_cast<std::uint8_t>(std::lround(a + (b - a) * share)); };
    return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue),
            blend(from.alpha, to.alpha)};
}

Color Palette::material(std::string_view id) const {
    static constexpr std::array<std::pair<std::string_view, Color>, 7> presets{{
        {"default", rgb(0x8fa3c7)},
        {"wood", rgb(0xdb9a5b)},
        {"steel", rgb(0xaeb9c4)},
        {"ice", rgb(0x9be3f5)},
        {"rubber", rgb(0xf2708a)},
        {"glass", rgb(0x6fdcc8)},
        {"sand", rgb(0xe8d08c)},
    }};
    for (const auto& [name, color] : presets)
        if (name == id) return color;

    static constexpr std::array others{rgb(0xb493f5), rgb(0xf58fd0), rgb(0x7f9cff), rgb(0xf5926b),
                                       rgb(0xc5d96a), rgb(0x7ccf7a), rgb(0x5fc4d9)};
    std::uint32_t hash = 0;
    for (const char letter : id) hash = hash * 31 + static_cast<unsigned char>(letter);
    return mix(others[hash % others.size()], text, 0.05);
}

} // namespace topple
