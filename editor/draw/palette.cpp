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

Palette Palette::light() {
    return {.chrome = rgb(0xe9ecf1),
            .panel = rgb(0xf5f6f9),
            .raised = rgb(0xffffff),
            .field = rgb(0xe6e9ef),
            .hover = rgb(0xd9dee7),
            .border = rgb(0xcdd3dd),
            .outline = rgb(0xbfc6d2),
            .text = rgb(0x1c222d),
            .dimText = rgb(0x485163),
            .faintText = rgb(0x5f687a),
            .accent = rgb(0x1560cc),
            .accentText = rgb(0xffffff),
            .playing = rgb(0x0a7349),
            .danger = rgb(0xc02632),
            .canvas = rgb(0xfcfcfd),
            .gridMinor = rgb(0xf1f3f6),
            .gridMajor = rgb(0xe2e6ec),
            .axis = rgb(0xbcc4d0),
            .selection = rgb(0x10151e),
            .joint = rgb(0xb86200),
            .sensor = rgb(0x8f8400),
            .fluid = rgb(0x1f7fd1)};
}

Color Palette::material(std::string_view id) const {
    // The colours below are pale, for a dark ground.
    const auto onCanvas = [this](Color color) { return canvas.green > text.green ? mix(color, text, 0.4) : color; };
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
        if (name == id) return onCanvas(color);

    static constexpr std::array others{rgb(0xb493f5), rgb(0xf58fd0), rgb(0x7f9cff), rgb(0xf5926b),
                                       rgb(0xc5d96a), rgb(0x7ccf7a), rgb(0x5fc4d9)};
    std::uint32_t hash = 0;
    for (const char letter : id) hash = hash * 31 + static_cast<unsigned char>(letter);
    return onCanvas(mix(others[hash % others.size()], text, 0.05));
}

} // namespace topple
