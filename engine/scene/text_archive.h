#pragma once

#include "json_reader.h"
#include "json_writer.h"
#include "scene_limits.h"
#include "value_codec.h"

#include <cereal/cereal.hpp>
#include <fmt/core.h>

// cereal archives for the values in a `.topple` file. cereal's own JSON archive cannot say where a fault is, misreads
// some numbers, and puts each coordinate on a line of its own.
namespace topple::scene {

/// JSON has no infinite number, so a field that allows one holds it as a word.
inline constexpr std::string_view infinityWord = "infinity";
inline constexpr std::string_view minusInfinityWord = "-infinity";

class TextOutputArchive : public cereal::OutputArchive<TextOutputArchive> {
public:
    TextOutputArchive() : OutputArchive(this) {}

    JsonWriter json;
};

/// Reads the value at `cursor`, which the caller moves.
class TextInputArchive : public cereal::InputArchive<TextInputArchive> {
public:
    explicit TextInputArchive(JsonValue start) : InputArchive(this), cursor(start) {}

    TextInputArchive& at(JsonValue value) { return cursor = value, *this; }

    JsonValue cursor;
};

inline void save(TextOutputArchive& archive, bool flag) {
    archive.json.boolean(flag);
}

inline void load(TextInputArchive& archive, bool& flag) {
    flag = archive.cursor.asBool();
}

inline void save(TextOutputArchive& archive, std::int64_t number) {
    archive.json.integer(number);
}

inline void load(TextInputArchive& archive, std::int64_t& number) {
    number = archive.cursor.asInteger();
}

inline void save(TextOutputArchive& archive, double number) {
    if (std::isinf(number)) {
        archive.json.string(number > 0 ? infinityWord : minusInfinityWord);
    } else {
        archive.json.number(number);
    }
}

inline void load(TextInputArchive& archive, double& number) {
    const std::string word = archive.cursor.type() == JsonType::String ? archive.cursor.asString() : "";
    number = word == infinityWord ? infinity : word == minusInfinityWord ? -infinity : archive.cursor.asNumber();
}

inline void save(TextOutputArchive& archive, const std::string& text) {
    archive.json.string(text);
}

inline void load(TextInputArchive& archive, std::string& text) {
    text = archive.cursor.asString();
}

inline void save(TextOutputArchive& archive, Vec2 vector) {
    archive.json.beginArray(JsonWriter::Layout::Inline);
    archive(vector.x, vector.y);
    archive.json.end();
}

inline void load(TextInputArchive& archive, Vec2& vector) {
    const JsonValue pair = archive.cursor;
    if (pair.type() != JsonType::Array || pair.size() != 2) {
        vector = pair.asVector();
        return;
    }
    auto item = pair.items().begin();
    archive.at (*item)(vector.x);
    archive.at (*++item)(vector.y);
}

inline void save(TextOutputArchive& archive, const Quantity& quantity) {
    std::visit([&](const auto& held) { archive(held); }, quantity);
}

inline void load(TextInputArchive& archive, Quantity& quantity) {
    if (archive.cursor.type() == JsonType::Array) {
        archive(quantity.emplace<Vec2>());
    } else {
        archive(quantity.emplace<double>());
    }
}

inline void save(TextOutputArchive& archive, const Tagged& tagged) {
    archive.json.beginObject(JsonWriter::Layout::Inline).key(tagged.tag).string(tagged.text).end();
}

inline void load(TextInputArchive& archive, Tagged& tagged) {
    const std::vector<JsonMember> members = archive.cursor.members();
    if (members.size() != 1)
        archive.cursor.fail(R"(must have one key, as {"color": "#ff8800"} and {"body": "door"} do)");
    tagged = {members[0].key, members[0].value.asString()};
}

inline void save(TextOutputArchive& archive, const Datum& datum) {
    std::visit([&](const auto& held) { archive(held); }, datum);
}

inline void load(TextInputArchive& archive, Datum& datum) {
    switch (archive.cursor.type()) {
    case JsonType::Bool: archive(datum.emplace<bool>()); break;
    case JsonType::Number: archive(datum.emplace<double>()); break;
    case JsonType::Array: archive(datum.emplace<Vec2>()); break;
    case JsonType::Object: archive(datum.emplace<Tagged>()); break;
    default: archive(datum.emplace<std::string>());
    }
}

/// Ids share a line; each point has its own, so that moving one is a one-line diff.
template <class T>
void save(TextOutputArchive& archive, const std::vector<T>& items) {
    archive.json.beginArray(std::is_same_v<T, std::string> ? JsonWriter::Layout::Inline : JsonWriter::Layout::Lines);
    for (const T& item : items) archive(item);
    archive.json.end();
}

template <class T>
void load(TextInputArchive& archive, std::vector<T>& items) {
    const JsonValue array = archive.cursor;
    const std::size_t count = array.size();
    if (count > limits::items) array.fail(fmt::format("has {} items, over the limit of {}", count, limits::items));
    items.reserve(count);
    for (const JsonValue item : array.items()) archive.at(item)(items.emplace_back());
}

inline void save(TextOutputArchive& archive, const CueLines& text) {
    archive.json.beginArray();
    for (const std::string& line : text.lines) archive(line);
    archive.json.end();
}

inline void load(TextInputArchive& archive, CueLines& text) {
    archive(text.lines);
}

template <class T>
void save(TextOutputArchive& archive, const Dictionary<T>& dictionary) {
    archive.json.beginObject(JsonWriter::Layout::Inline);
    for (const auto& [name, value] : dictionary.entries) {
        archive.json.key(name);
        archive(value);
    }
    archive.json.end();
}

template <class T>
void load(TextInputArchive& archive, Dictionary<T>& dictionary) {
    for (const JsonMember& member : archive.cursor.members()) {
        dictionary.entries.emplace_back(member.key, take<T>(archive.at(member.value)));
    }
}

} // namespace topple::scene
