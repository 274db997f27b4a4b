#pragma once

#include <topple/scene.h>

#include <cstdint>
#include <string>
#include <string_view>

// A `.topplebin` file, little-endian throughout:
//
//     file      magic (8 bytes), CRC-32 of all that follows it (4), length of the file (8), archive
//     archive   cereal's portable binary: version, sections
//     section   name, length, archive of its content: "space", one for each list, then "pieces"
//     list      table of keys, count, records; the bodies have a second table, for their shapes
//     record    id, then (place in the table + 1, value) for each key that is not at its default, then 0
//
// Keys, choices and references are stored by name, so a later release can add or reorder them and still read the file.
namespace topple::scene {

/// Whether the bytes start as a binary scene does, or are a part of that start.
bool looksBinary(std::string_view bytes);

/// Throws Error for a file that is cut short, changed or of a newer version.
Scene readBinary(std::string_view bytes);

/// The scene must be free of what findMalformed finds.
std::string writeBinary(const Scene& scene);

/// The CRC-32 of zlib and PNG. It notices any change within four bytes in a row.
std::uint32_t crc32(std::string_view bytes);

} // namespace topple::scene
