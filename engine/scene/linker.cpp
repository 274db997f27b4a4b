#include "linker.h"

#include "scene_limits.h"
#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>

namespace topple::scene {

Linker::Linker(Scene& scene) : scene_(scene) {
    for (const Builtin& builtin : builtins()) entriesOf(builtin.kind).emplace(builtin.id, Entry{builtin.key});
}

Linker::Entry& Linker::mention(Kind kind, const std::string& id) {
    const auto [entry, fresh] = entriesOf(kind).try_emplace(id);
    if (fresh) {
        if (++count_ > limits::ids) throw Error(fmt::format("the scene is over the limit of {} ids", limits::ids));
        entry->second.key = scene_.newKey();
    }
    return entry->second;
}

Key Linker::define(Kind kind, const std::string& id) {
    if (const std::string cause = checkId(kind, id); !cause.empty()) throw Error(cause);
    if (id.empty()) return scene_.newKey();
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const auto rival = static_cast<Kind>(i);
        if (!shareIds(kind, rival)) continue;
        if (const auto found = entriesOf(rival).find(id); found != entriesOf(rival).end() && found->second.defined) {
            throw Error(fmt::format("a {} has this id already", nameOf(rival)));
        }
    }
    Entry& entry = mention(kind, id);
    entry.defined = true;
    return entry.key;
}

Key Linker::refer(Kind kind, const std::string& id) {
    if (findBadUtf8(id) != std::string::npos) throw Error("an id must be valid UTF-8");
    return id.empty() ? Key::None : mention(kind, id).key;
}

void Linker::finish() {
    for (const Builtin& builtin : builtins()) entriesOf(builtin.kind).erase(std::string(builtin.id));
    std::vector<Missing> missing;
    for (std::size_t kind = 0; kind < kindCount; ++kind) {
        for (const auto& [id, entry] : entries_.at(kind)) {
            if (!entry.defined) missing.push_back({entry.key, id, static_cast<Kind>(kind)});
        }
    }
    std::ranges::sort(missing, {}, &Missing::key);
    scene_.missing = List<Missing>(std::move(missing));
}

std::string referenceText(const Scene& scene, Key key) {
    if (key == Key::None) return {};
    const std::string_view id = scene.idOf(key);
    // No record can have an id with a slash, so this one is sure to dangle when it is read back.
    return id.empty() ? fmt::format("missing/{}", static_cast<std::uint32_t>(key)) : std::string(id);
}

} // namespace topple::scene
