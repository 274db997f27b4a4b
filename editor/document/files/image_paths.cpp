#include "image_paths.h"

#include <topple/error.h>

#include <map>

namespace topple {
namespace {

namespace fs = std::filesystem;

// Links are not followed, so that a folder of art which is linked into a project keeps the name that it has there.
fs::path folderOf(const fs::path& sceneFile) {
    std::error_code ignored;
    return (sceneFile.empty() ? fs::current_path(ignored)
                              : fs::absolute(sceneFile, ignored).lexically_normal().parent_path());
}

std::string withSlashes(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// Asks `rewrite` once for each path, however many images share it.
template <class Rewrite>
Scene rewritePaths(Scene scene, const Scene& done, Rewrite rewrite) {
    std::map<std::string, std::string> rewritten;
    const auto rewriteIn = [&]<class Record>(scene::List<Record> Scene::* list, std::string Record::* path) {
        const auto records = scene.*list;
        for (const auto& change : records.changesSince(done.*list)) {
            if (!change.after) continue;
            const auto [entry, isNew] = rewritten.try_emplace(change.after->*path);
            if (isNew) entry->second = rewrite(entry->first);
            if (const std::string& text = entry->second; text != change.after->*path)
                (scene.*list).update(change.key, [&](Record& record) { record.*path = text; });
        }
    };
    rewriteIn(&Scene::images, &scene::Image::path);
    rewriteIn(&Scene::behaviours, &scene::Behaviour::script);
    rewriteIn(&Scene::imports, &scene::Import::path);
    rewriteIn(&Scene::exports, &scene::Export::path);
    return scene;
}

} // namespace

fs::path fileOf(const std::string& imagePath) {
    return std::u8string(imagePath.begin(), imagePath.end());
}

std::string absoluteImagePath(const std::string& path, const fs::path& sceneFile) {
    return path.empty() ? path : withSlashes((folderOf(sceneFile) / fileOf(path)).lexically_normal());
}

Scene withAbsolutePaths(Scene scene, const fs::path& sceneFile, const Scene& done) {
    return rewritePaths(std::move(scene), done,
                        [&](const std::string& path) { return absoluteImagePath(path, sceneFile); });
}

std::string relativeImagePath(const std::string& path, const fs::path& sceneFile) {
    const fs::path relative = fileOf(path).lexically_relative(folderOf(sceneFile));
    return relative.empty() ? path : withSlashes(relative);
}

Scene withRelativePaths(Scene scene, const fs::path& sceneFile) {
    return rewritePaths(std::move(scene), {},
                        [&](const std::string& path) { return relativeImagePath(path, sceneFile); });
}

void requireNotPartOf(const Scene& scene, const fs::path& output) {
    std::error_code missing;
    if (!fs::exists(output, missing)) return;
    Scene sources = scene;
    sources.exports = {};
    rewritePaths(std::move(sources), {}, [&](const std::string& path) {
        if (fs::equivalent(fileOf(path), output, missing))
            throw Error("the level uses " + path + ", which this would replace; name another file");
        return path;
    });
}

} // namespace topple
