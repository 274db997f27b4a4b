#include "text.h"
#include "traits.h"

namespace topple::tiled {

Glossary::Glossary(ImportJob& job) : job_(job) {
    for (const auto& [word, value] : job.settings().names) {
        const auto* name = std::get_if<std::string>(&value);
        if (name &&
            (words::means(word, Kind::Body) || words::means(word, Kind::Joint) || words::means(word, Kind::Space))) {
            names_[word] = *name;
        } else {
            job.notice({}, fmt::format("{} is no physics property that can be given a name", inQuotes(word)));
        }
    }
}

std::string Glossary::nameFor(std::string_view word) const {
    const auto found = names_.find(word);
    return found == names_.end() ? std::string(word) : found->second;
}

Key Glossary::keyFor(ObjectId object) {
    if (object == ObjectId::None) return Key::None;
    Key& key = standIns_[object];
    if (key == Key::None) {
        key = job_.scene().newKey();
        objects_[key] = object;
    }
    return key;
}

void Glossary::settle(const std::map<ObjectId, Key>& records) {
    if (standIns_.empty()) return;
    std::map<Key, Key> settled;
    for (const auto& [object, standIn] : standIns_) {
        const auto record = records.find(object);
        settled[standIn] = record == records.end() ? Key::None : record->second;
        if (record == records.end())
            job_.notice({},
                        fmt::format("a property names object {}, which is not in the level", static_cast<int>(object)));
    }
    const auto replace = [&](Key key) { return settled.contains(key) ? settled.at(key) : key; };
    const auto settleIn = [&](auto& list) {
        const auto before = list;
        for (const auto& record : before)
            list.update(record.key, [&](auto& own) { scene::replaceReferences(own, replace); });
    };
    Scene& level = job_.scene();
    scene::replaceReferences(level.space, replace);
    settleIn(level.layers);
    settleIn(level.bodies);
    settleIn(level.joints);
    settleIn(level.images);
}

} // namespace topple::tiled
