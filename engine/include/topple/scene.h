#pragma once

#include <topple/scene_objects.h>
#include <topple/scene_play.h>

// A level as plain values. Each record has a `key`, by which other records refer to it, and an `id`, by which files
// and people do. docs/scene-format.md gives the range of each member.
namespace topple::scene {

enum class ImportType : std::uint8_t { Svg, Tiled, Rube, PhysicsEditor, Image };

/// Another tool's file that part of the level came from, so that it can be read again. It has no bearing on a game.
/// Members that do not suit its type are neither used nor saved.
struct Import {
    Key key{};
    std::string id;
    ImportType type = ImportType::Svg;
    std::string path; ///< As an Image's is.

    double scale = 1;            ///< Level pixels to one of the file's.
    double pixelsPerMetre = 32;  ///< For Rube, in place of `scale`.
    double tolerance = 0.5;      ///< px that an outline may stray from a curve or from an image's edge.
    int threshold = 128;         ///< Image: the least alpha that is solid.
    std::vector<Property> names; ///< Tiled: for each of our keys, the map's own name for that property.

    /// By the file's name for each object: the record that it became, or None if that has been deleted.
    std::vector<Property> parts;
    /// Likewise, where the file last had it. Zeros are left out.
    std::vector<Property> positions, rotations;
    /// Likewise, checksums that tell what the file and the designer have each changed since.
    std::vector<Property> checksums;

    friend bool operator==(const Import&, const Import&) = default;
};

enum class ExportType : std::uint8_t { Topple, Rube, Godot3, Godot4, Phaser, Tiled, Svg };

/// Where and how the level is written for a game. The last listed is the latest. It has no bearing on a game.
struct Export {
    Key key{};
    std::string id;
    ExportType type = ExportType::Topple;
    std::string path;           ///< As an Image's is.
    double pixelsPerMetre = 32; ///< Rube.
    bool copyImages = false;    ///< Whether images are copied to a folder beside it.

    friend bool operator==(const Export&, const Export&) = default;
};

/// The id that a dangling reference goes by, so that it survives saving. Whoever erases a record may leave one.
struct Missing {
    Key key{};
    std::string id;
    Kind kind = Kind::Body;

    friend bool operator==(const Missing&, const Missing&) = default;
};

struct BakedPieces;

} // namespace topple::scene

namespace topple {

/// A level. Copies share all that they have in common, so copying, changing one record and comparing with an
/// earlier version each take microseconds at any size.
struct Scene {
    scene::Settings space;
    scene::List<scene::Material> materials;
    scene::List<scene::Filter> filters;
    scene::List<scene::Fluid> fluids;
    scene::List<scene::Group> groups;
    scene::List<scene::CbType> cbTypes;
    scene::List<scene::Compound> compounds;
    scene::List<scene::Body> bodies;
    scene::List<scene::Joint> joints;
    scene::List<scene::Listener> listeners;
    scene::List<scene::Layer> layers;
    scene::List<scene::Image> images;
    scene::List<scene::Behaviour> behaviours;
    scene::List<scene::Rule> rules;
    scene::List<scene::Test> tests;
    scene::List<scene::Check> checks;
    scene::List<scene::Import> imports;
    scene::List<scene::Export> exports;

    scene::List<scene::Missing> missing;
    /// The last key given out. An editor that goes back to an earlier version carries it over, so none is reused.
    scene::Key lastKey{255};
    /// Convex pieces that came with a binary file. They are ignored for a polygon that has been changed since.
    std::shared_ptr<const scene::BakedPieces> baked;

    /// A key that no record of this scene has had, if all their keys came from here.
    scene::Key newKey() { return lastKey = scene::Key{static_cast<std::uint32_t>(lastKey) + 1}; }

    /// The id of a listed, built-in or missing record, or "" if nothing is known of it. Shapes are not searched.
    std::string_view idOf(scene::Key key) const;
    /// What sort of record `idOf` finds, or Kind::Space if it finds none.
    scene::Kind kindOf(scene::Key key) const;

    /// The listed or built-in record of that sort and id, or None. It searches the list. Shapes are not searched.
    scene::Key keyOf(scene::Kind kind, std::string_view id) const;

    /// A listed or built-in material; the default one if the key is None or dangles.
    Material material(scene::Key key) const;

    /// Compares `space` and every list but `missing`.
    friend bool operator==(const Scene& a, const Scene& b);
};

} // namespace topple
