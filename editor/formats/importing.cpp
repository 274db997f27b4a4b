#include "importing.h"

#include "binary_format.h"
#include "codecs.h"
#include "files.h"
#include "image_paths.h"
#include "json_reader.h"
#include "text.h"
#include "xml.h"

#include <QImageReader>
#include <fmt/core.h>

namespace topple {
namespace {

using scene::ImportType;

/// Runs `work`, and puts the file's name before any message.
template <class Work>
auto naming(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        const std::string name = toText(file);
        if (std::string_view(error.what()).find(name) != std::string_view::npos) throw;
        throw Error(name + ": " + error.what());
    }
}

bool isPhysicsEditorBody(const JsonMember& member) {
    const JsonValue value = member.value;
    if (value.type() == JsonType::Object) return value.find("fixtures").has_value();
    if (value.type() != JsonType::Array || value.items().begin() == value.items().end()) return false;
    const JsonValue piece = *value.items().begin();
    return piece.type() == JsonType::Object && (piece.find("shape") || piece.find("polygons") || piece.find("circle"));
}

std::optional<ImportType> typeOfJson(std::string_view bytes) {
    const JsonDocument document(bytes);
    const JsonValue root = document.root();
    if (root.type() == JsonType::Object) {
        // First, since its bodies may have any name.
        if (std::ranges::any_of(root.members(), isPhysicsEditorBody)) return ImportType::PhysicsEditor;
        if (root.find("format") || root.find("bodies")) return std::nullopt;
        if (root.find("layers") && root.find("tilewidth")) return ImportType::Tiled;
        if (root.find("metaworld")) throw Error("this is R.U.B.E.'s own file; export the scene from it as JSON");
        if (root.find("body") || root.find("gravity")) return ImportType::Rube;
    }
    throw Error("this JSON is not a Topple scene, a Tiled map, a RUBE scene or PhysicsEditor's shapes");
}

ImportType typeOfXml(std::string_view bytes) {
    const std::string root = XmlElement::parse(bytes).name;
    if (root == "map") return ImportType::Tiled;
    if (root == "svg" || root.ends_with(":svg")) return ImportType::Svg;
    if (root == "tileset" || root == "template") throw Error("this is a " + root + "; import the map that uses it");
    throw Error(fmt::format("<{}> starts neither an SVG drawing nor a Tiled map", root));
}

} // namespace

std::optional<ImportType> importTypeOf(const std::filesystem::path& file) {
    if (namesScene(file)) return std::nullopt;
    const std::string ending = endingOf(file);
    if (ending == ".svg") return ImportType::Svg;
    if (ending == ".tmx" || ending == ".tmj") return ImportType::Tiled;
    const std::string bytes = readFile(file);
    return naming(file, [&]() -> std::optional<ImportType> {
        if (bytes.empty()) throw Error("the file is empty");
        if (scene::looksBinary(bytes)) return std::nullopt;
        const QByteArray picture = QImageReader::imageFormat(QString::fromStdString(toText(file)));
        if (!picture.isEmpty() && !picture.startsWith("svg")) return ImportType::Image;
        const std::string text = toUtf8(bytes);
        const std::size_t start = text.find_first_not_of(" \t\r\n");
        if (start != std::string::npos && text[start] == '<' && ending != ".json") return typeOfXml(bytes);
        if (ending == ".json" || (start != std::string::npos && text[start] == '{')) return typeOfJson(bytes);
        throw Error("this is not a Topple scene, an SVG drawing, a Tiled map, RUBE or PhysicsEditor JSON, or an image");
    });
}

scene::Import importSettingsFor(const Scene& level, const std::filesystem::path& file, scene::ImportType type) {
    const std::string path = absoluteImagePath(toText(file), {});
    const auto known = std::ranges::find(level.imports, path, &scene::Import::path);
    if (known != level.imports.end() && known->type == type) return *known;
    const std::string name = toText(file.filename());
    UniqueNames ids;
    for (const scene::Import& other : level.imports) ids.claim(other.id);
    return {.id = ids.claim(scene::checkId(Kind::Import, name).empty() ? name : "import"), .type = type, .path = path};
}

std::filesystem::path artFolderFor(const scene::Import& settings, const std::filesystem::path& levelFile) {
    const std::filesystem::path owner =
        levelFile.empty() ? fileOf(settings.path) : std::filesystem::absolute(levelFile);
    std::string name = settings.id;
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view(R"(.\:*?"<>|)").find(letter) != std::string_view::npos; }, '-');
    return owner.parent_path() / fileOf(toText(owner.stem()) + "-art") / fileOf(levelFile.empty() ? "" : name);
}

Imported readImport(const scene::Import& settings, const std::filesystem::path& artFolder) {
    ImportJob job(settings, artFolder);
    return naming(job.file(), [&] {
        switch (settings.type) {
        case ImportType::Svg: readSvg(job); break;
        case ImportType::Tiled: readTiled(job); break;
        case ImportType::Rube: readRube(job); break;
        case ImportType::PhysicsEditor: readPhysicsEditor(job); break;
        case ImportType::Image: readSprite(job); break;
        }
        return std::move(job).finish();
    });
}

} // namespace topple
