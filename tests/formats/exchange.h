#pragma once

#include "exporting.h"
#include "image_paths.h"
#include "merging.h"
#include "temp_folder.h"
#include "text.h"

#include <topple/scene_file.h>

#include <cstdlib>

// What the tests of every format share.

inline const std::filesystem::path sourceFolder = TOPPLE_SOURCE_DIR;

/// As an open level holds it.
inline topple::Scene openLevel(const std::filesystem::path& file) {
    return topple::withAbsolutePaths(topple::loadScene(file), file);
}

/// A scene from its lists alone, as in `"bodies": [...]`. Paths are from `folder`.
inline topple::Scene levelOf(const std::string& lists, const std::filesystem::path& folder = {}) {
    return topple::withAbsolutePaths(topple::parseScene(R"({"format": "topple-scene", )" + lists + "}"),
                                     folder / "level");
}

inline std::vector<std::filesystem::path> sampleFiles() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(sourceFolder / "scenes"))
        if (entry.path().extension() == ".topple") files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

/// One a line.
inline std::string messagesOf(const std::vector<topple::Notice>& notices, const topple::Scene& scene) {
    std::string messages;
    for (const topple::Notice& notice : notices) messages += notice.message(scene) + "\n";
    return messages;
}

/// Writes the export, and gives its notices.
inline std::string exportTo(const std::filesystem::path& file, const topple::Scene& scene,
                            topple::scene::Export settings) {
    settings.path = topple::toText(file);
    const topple::ExportPlan plan = topple::planExport(scene, settings);
    topple::writeAll(plan.files);
    return messagesOf(plan.notices, scene);
}

/// Reads a file of whatever kind it is, and writes its art beside it.
inline topple::Imported importFrom(const std::filesystem::path& file, topple::scene::Import settings = {}) {
    settings.type = topple::importTypeOf(file).value();
    settings.path = topple::toText(file);
    topple::Imported imported = topple::readImport(settings, topple::artFolderFor(settings, {}));
    topple::writeAll(imported.art);
    return imported;
}

inline const topple::scene::Body& bodyNamed(const topple::Scene& scene, const std::string& id) {
    const topple::scene::Body* body = scene.bodies.find(scene.keyOf(topple::Kind::Body, id));
    if (!body) throw topple::Error("there is no body " + id);
    return *body;
}

/// Runs a shell command in the folder and gives all that it printed. Throws if it fails.
inline std::string runIn(const TempFolder& folder, const std::string& command) {
    const std::string line = "cd '" + folder.path().string() + "' && (" + command + ") >.output 2>&1";
    if (std::system(line.c_str()) != 0) throw topple::Error(command + " failed:\n" + folder.read(".output"));
    return folder.read(".output");
}
