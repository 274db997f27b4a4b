#pragma once

#include <topple/scene.h>

#include <cstdint>
#include <string_view>

namespace topple {

using scene::Color;

/// An opaque colour from 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
}

/// `from` at share 0, `to` at share 1.
Color mix(Color from, Color to, double share);

/// Every colour of the editor, for the panels and the canvas alike. The default one is the dark theme.
struct Palette {
    Color chrome = rgb(0x1b1e25); ///< Bars around the window.
    Color panel = rgb(0x22262f);
    Color raised = rgb(0x2c313c); ///< Menus, buttons and headings.
    Color field = rgb(0x181b21);
    Color hover = rgb(0x373e4b);
    Color border = rgb(0x101217);
    Color outline = rgb(0x3d4452);
    Color text = rgb(0xe3e7ee);
    Color dimText = rgb(0xa9b2c2);
    Color faintText = rgb(0x909aac);
    Color accent = rgb(0x5aa9ff);
    Color accentText = rgb(0x0b1524); ///< Legible on `accent`, `playing` and `danger`.
    Color playing = rgb(0x6fd6a8);
    Color danger = rgb(0xff7a7a);

    Color canvas = rgb(0x14171d);
    Color gridMinor = rgb(0x1b1f27);
    Color gridMajor = rgb(0x242a35);
    Color axis = rgb(0x39424f);
    Color selection = rgb(0xffffff);
    Color joint = rgb(0xffc15e);
    Color sensor = rgb(0xe6dc6a);
    Color fluid = rgb(0x3f9be8);

    static Palette light();

    /// The presets have colours of their own. Any other material gets a steady one from its id.
    Color material(std::string_view id) const;

    friend bool operator==(const Palette&, const Palette&) = default;
};

} // namespace topple
