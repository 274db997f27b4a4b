#pragma once

#include "files.h"
#include "problems.h"

#include <topple/scene_file.h>

#include <algorithm>
#include <string>

/// A saved scene that gives every key a value other than its default.
inline std::string everyKeyText() {
    return topple::readFile(TOPPLE_SOURCE_DIR "/tests/scene/every_key.topple");
}

/// A file whose second line starts with these members.
inline std::string fileWith(const std::string& members) {
    return "{\"format\": \"topple-scene\", \"version\": 1,\n" + members + "}";
}

inline topple::Scene sceneWith(const std::string& members) {
    return topple::parseScene(fileWith(members));
}

inline std::string textOf(const topple::Scene& scene) {
    return topple::serializeScene(scene, topple::SceneFormat::Text);
}

inline std::string binaryOf(const topple::Scene& scene) {
    return topple::serializeScene(scene, topple::SceneFormat::Binary);
}

template <class Record>
const Record& named(const topple::scene::List<Record>& list, std::string_view id) {
    return list[std::distance(list.begin(), std::ranges::find(list, id, &Record::id))];
}
