#include "field_row.h"

#include <array>

namespace topple::scene {
namespace {

using namespace std::string_view_literals;

constexpr std::array importTypes{"svg"sv, "tiled"sv, "rube"sv, "physicsEditor"sv, "image"sv};
constexpr std::array exportTypes{"topple"sv, "rube"sv, "godot3"sv, "godot4"sv, "phaser"sv, "tiled"sv, "svg"sv};

} // namespace

// clang-format off

template <>
std::vector<Field<Import>> table() {
    using enum ImportType;
    return {
        row<&Import::type>("type", "Format", "What kind of file it is.")
            .oneOf(importTypes).mandatory(),
        row<&Import::path>("path", "File", "The file that is read.")
            .mandatory(),
        row<&Import::scale>("scale", "Scale", "Level pixels to one of the file's.")
            .within({1e-6, 1e6}).only(Svg, Tiled, PhysicsEditor, ImportType::Image),
        row<&Import::pixelsPerMetre>("pixelsPerMetre", "Metre", "Level pixels to one of the file's metres.")
            .in("px", {1e-3, 1e6}).only(Rube),
        row<&Import::tolerance>("tolerance", "Tolerance", "How far an outline may stray from a curve or an edge.")
            .in("px", {1e-3, 1e6}).only(Svg, Tiled, ImportType::Image),
        row<&Import::threshold>("threshold", "Threshold", "The least alpha that is solid.")
            .within({1, 255}).only(ImportType::Image),
        row<&Import::names>("names", "Property names", "For each of our keys, the map's own name for that property.")
            .only(Tiled),
        row<&Import::parts>("parts", "Parts", "The record that each object of the file became."),
        row<&Import::positions>("positions", "Positions", "Where the file last had each."),
        row<&Import::rotations>("rotations", "Rotations", "How the file last had each turned."),
        row<&Import::checksums>("checksums", "Checksums", "What each was like when it was last read."),
    };
}

template <>
std::vector<Field<Export>> table() {
    return {
        row<&Export::type>("type", "Format", "What kind of file it is.")
            .oneOf(exportTypes).mandatory(),
        row<&Export::path>("path", "File", "The file that is written.")
            .mandatory(),
        row<&Export::pixelsPerMetre>("pixelsPerMetre", "Metre", "Level pixels to one of the file's metres.")
            .in("px", {1e-3, 1e6}).only(ExportType::Rube),
        row<&Export::copyImages>("copyImages", "Copy images", "Copies the images to a folder beside the file."),
    };
}

// clang-format on

template std::span<const Field<Import>> fieldsOf();
template std::span<const Field<Export>> fieldsOf();

} // namespace topple::scene
