#include "exporting.h"

#include "codecs.h"
#include "files.h"
#include "image_paths.h"

#include <array>

namespace topple {
namespace {

using enum scene::ExportType;

constexpr auto formats = std::to_array<ExportFormat>({
    {Topple, "topple", Phrase("Topple runtime"), ".topplebin"},
    {Rube, "rube", Phrase("RUBE JSON, for Box2D"), ".json"},
    {Godot3, "godot3", Phrase("Godot 3 scene"), ".tscn"},
    {Godot4, "godot4", Phrase("Godot 4 scene"), ".tscn"},
    {Phaser, "phaser", Phrase("Phaser and Matter"), ".json"},
    {Tiled, "tiled", Phrase("Tiled map"), ".tmj"},
    {Svg, "svg", Phrase("SVG picture"), ".svg"},
});

} // namespace

std::span<const ExportFormat> exportFormats() {
    return formats;
}

const ExportFormat& formatOf(scene::ExportType type) {
    return *std::ranges::find(formats, type, &ExportFormat::type);
}

std::optional<scene::ExportType> exportTypeOf(const std::filesystem::path& file) {
    const std::string ending = endingOf(file);
    if (std::ranges::count(formats, ending, &ExportFormat::ending) != 1) return std::nullopt;
    return std::ranges::find(formats, ending, &ExportFormat::ending)->type;
}

ExportPlan planExport(const Scene& scene, const scene::Export& settings) {
    requireNotPartOf(scene, fileOf(settings.path));
    ExportJob job(scene, settings);
    switch (settings.type) {
    case Topple: writeRuntime(job); break;
    case Rube: writeRube(job); break;
    case Godot3:
    case Godot4: writeGodot(job); break;
    case Phaser: writePhaser(job); break;
    case Tiled: writeTiled(job); break;
    case Svg: writeSvg(job); break;
    }
    return std::move(job).finish();
}

scene::Export exportSettingsFor(const Scene& scene, scene::ExportType type) {
    const auto remembered = std::ranges::find(scene.exports, type, &scene::Export::type);
    return remembered == scene.exports.end() ? scene::Export{.type = type} : *remembered;
}

Scene withExport(Scene scene, scene::Export settings) {
    const auto earlier = std::ranges::find(scene.exports, settings.type, &scene::Export::type);
    if (earlier != scene.exports.end()) {
        settings.key = earlier->key;
        settings.id = earlier->id;
        if (settings == scene.exports[scene.exports.size() - 1]) return scene;
    } else {
        UniqueNames ids;
        for (const scene::Export& other : scene.exports) ids.claim(other.id);
        settings.key = scene.newKey();
        settings.id = ids.claim(std::string(formatOf(settings.type).name));
    }
    scene.exports.insert(scene.exports.size(), std::move(settings));
    return scene;
}

Scene withoutExportPaths(Scene scene) {
    for (const scene::Export& settings : scene::List(scene.exports))
        scene.exports.update(settings.key, [](scene::Export& copy) { copy.path.clear(); });
    return scene;
}

} // namespace topple
