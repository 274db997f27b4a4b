#include "outline.h"

#include "records.h"

#include <sstream>

namespace topple {
namespace {

/// Only ASCII letters have a case here.
char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

template <class Record>
bool mentions(const Scene& scene, const Record& record, std::string_view word) {
    const auto has = [&](std::string_view text) { return !std::ranges::search(text, word, {}, lower, lower).empty(); };
    if constexpr (requires { record.id; })
        if (has(record.id)) return true;
    if constexpr (requires { record.type; } || requires { record.event; }) {
        const auto* field = scene::findField(record, std::is_same_v<Record, scene::Listener> ? "event" : "type");
        if (field && has(field->choices[scene::variantOf(record)])) return true;
    }
    if constexpr (requires { record.cbTypes; })
        if (std::ranges::any_of(record.cbTypes, [&](Key tag) { return has(scene.idOf(tag)); })) return true;
    if constexpr (std::is_same_v<Record, scene::Shape>)
        return has(scene.idOf(record.material)) || (record.fluid != Key::None && has(scene.idOf(record.fluid)));
    if constexpr (std::is_same_v<Record, scene::Body>)
        return std::ranges::any_of(record.shapes, [&](const auto& shape) { return mentions(scene, shape, word); });
    return false;
}

} // namespace

bool Outline::update(const Scene& scene) {
    const Scene before = std::exchange(scene_, scene);
    if (!follow(std::exchange(started_, true) ? &before : nullptr)) return false;
    layOut();
    return true;
}

void Outline::search(std::string_view words) {
    const bool was = searching();
    words_.clear();
    std::istringstream stream{std::string(words)};
    for (std::string word; stream >> word;) words_.push_back(word);

    if (searching() && !was) toggledBeforeSearch_ = toggled_;
    if (searching()) toggled_.clear();
    if (was && !searching()) toggled_ = toggledBeforeSearch_;
    follow(nullptr);
    layOut();
}

bool Outline::matches(Ref ref) const {
    if (!searching()) return true;
    bool found = false;
    visitRecord(scene_, ref, [&](const auto& record) {
        found = std::ranges::all_of(words_, [&](const std::string& word) { return mentions(scene_, record, word); });
    });
    return found;
}

std::optional<std::size_t> Outline::rowOf(Ref ref) const {
    const auto row = std::ranges::find_if(
        rows_, [ref](const Row& each) { return each.ref.key == ref.key && each.ref.kind == ref.kind; });
    return row == rows_.end() ? std::nullopt : std::optional<std::size_t>(row - rows_.begin());
}

bool Outline::startsOpen(Ref ref) const {
    return ref.kind != Kind::Body && (ref.kind != Kind::Compound || searching());
}

void Outline::setOpen(Ref ref, bool open) {
    if (isOpen(ref) == open) return;
    if (toggled_.erase(ref) == 0) toggled_.insert(ref);
    layOut();
}

void Outline::reveal(Ref ref) {
    bool unfolded = false;
    for (auto parent = parentOf(ref); parent; parent = parentOf(*parent)) {
        if (isOpen(*parent)) continue;
        if (toggled_.erase(*parent) == 0) toggled_.insert(*parent);
        unfolded = true;
    }
    if (unfolded) layOut();
}

void Outline::addRow(Ref ref, int depth) {
    rows_.push_back({ref, depth});
    if (isOpen(ref)) addChildren(ref, depth + 1);
}

void Outline::layOut() {
    rows_.clear();
    addChildren({}, 0);
}

} // namespace topple
