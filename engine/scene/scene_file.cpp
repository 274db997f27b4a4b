#include <topple/scene_file.h>

#include "binary_format.h"
#include "files.h"
#include "problems.h"
#include "scene_limits.h"
#include "text.h"
#include "text_format.h"

#include <fmt/core.h>

namespace topple {

Scene parseScene(std::string_view bytes, std::vector<std::string>* warnings) {
    if (scene::looksBinary(bytes)) return scene::readBinary(bytes);
    std::vector<std::string> found;
    Scene scene = scene::readText(bytes, found);
    if (warnings) warnings->insert(warnings->end(), found.begin(), found.end());
    return scene;
}

Scene loadScene(const std::filesystem::path& path, std::vector<std::string>* warnings) {
    const std::string bytes = readFile(path);
    const std::string prefix = toText(path) + ": ";
    try {
        std::vector<std::string> found;
        Scene scene = parseScene(bytes, &found);
        for (const std::string& warning : found) {
            if (warnings) warnings->push_back(prefix + warning);
        }
        return scene;
    } catch (const Error& error) {
        if (const std::string ending = endingOf(path); bytes.starts_with('<') && (ending == ".svg" || ending == ".tmx"))
            throw Error(prefix + "it is not a scene; import it first");
        const bool misnamed = endingOf(path) == ".topplebin" && !scene::looksBinary(bytes);
        throw Error(prefix + (misnamed ? "it does not start as a .topplebin does; export it again" : error.what()));
    }
}

std::string serializeScene(const Scene& scene, SceneFormat format) {
    if (const auto problems = scene::findMalformed(scene); !problems.empty()) throw Error(problems.front().message());
    std::string bytes = format == SceneFormat::Binary ? scene::writeBinary(scene) : scene::writeText(scene);
    if (bytes.size() > scene::limits::fileBytes) {
        throw Error(fmt::format("the file would be over the limit of {} MiB", scene::limits::fileBytes >> 20U));
    }
    return bytes;
}

void saveScene(const Scene& scene, const std::filesystem::path& path) {
    const SceneFormat format = endingOf(path) == ".topplebin" ? SceneFormat::Binary : SceneFormat::Text;
    writeFileAtomically(path, serializeScene(scene, format));
}

} // namespace topple
