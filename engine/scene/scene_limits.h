#pragma once

#include <cstddef>

// What a file may hold, so that a hostile one is refused before it costs much. docs/scene-format.md lists these.
namespace topple::scene::limits {

inline constexpr std::size_t fileBytes = std::size_t{512} << 20U;
inline constexpr std::size_t jsonValues = std::size_t{1} << 26U; ///< Keys count too.
inline constexpr std::size_t jsonDepth = 64;
inline constexpr std::size_t records = std::size_t{1} << 20U; ///< In each list.
inline constexpr std::size_t shapes = std::size_t{1} << 21U;  ///< In the whole scene.
inline constexpr std::size_t items = std::size_t{1} << 22U;   ///< In any other array, such as an outline.
inline constexpr std::size_t ids = std::size_t{1} << 22U;     ///< Dangling ones too.
inline constexpr std::size_t nesting = 256;                   ///< Of groups, and of compounds.
inline constexpr std::size_t idBytes = 1024;
inline constexpr std::size_t warnings = 100; ///< The rest are only counted.

} // namespace topple::scene::limits
