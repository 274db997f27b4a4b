#include "value_codec.h"

#include "text.h"

#include <fmt/core.h>

#include <algorithm>

namespace topple::scene {
namespace {

constexpr std::string_view colorTag = "color";

struct Encoder {
    const Scene& scene;

    Datum operator()(const auto& plain) const { return plain; }
    Datum operator()(Color color) const { return Tagged{std::string(colorTag), colorText(color)}; }
    Datum operator()(Key key) const {
        const Kind kind = scene.kindOf(key);
        return Tagged{std::string(nameOf(kind == Kind::Space ? Kind::Body : kind)), referenceText(scene, key)};
    }
};

struct Decoder {
    using Decoded = decltype(Property::value);
    Linker& linker;

    Decoded operator()(const auto& plain) const { return plain; }
    Decoded operator()(const Tagged& tagged) const {
        if (tagged.tag == colorTag) return parseColor(tagged.text);
        for (std::size_t i = 0; i < kindCount; ++i) {
            const auto kind = static_cast<Kind>(i);
            if (kind != Kind::Space && kind != Kind::Shape && tagged.tag == nameOf(kind)) {
                return linker.refer(kind, tagged.text);
            }
        }
        throw Error(
            fmt::format(R"(must be tagged "color", or with a kind such as "body", not {})", inQuotes(tagged.tag)));
    }
};

} // namespace

Dictionary<Datum> encode(const Scene& scene, const std::vector<Property>& properties) {
    Dictionary<Datum> data;
    for (const auto& [name, value] : properties) data.entries.emplace_back(name, std::visit(Encoder{scene}, value));
    return data;
}

std::vector<Property> decode(Linker& linker, const Dictionary<Datum>& data) {
    std::vector<Property> properties;
    for (const auto& [name, datum] : data.entries) {
        try {
            properties.push_back({name, std::visit(Decoder{linker}, datum)});
        } catch (const Error& error) {
            throw Error(fmt::format("{} {}", inQuotes(name), error.what()));
        }
    }
    return properties;
}

void requireReadable(std::int64_t version) {
    if (version < 1) throw Error(fmt::format("there is no version {} of the format", version));
    if (version > formatVersion) {
        throw Error(fmt::format("the file is of version {}, and this Topple reads up to version {}; use a newer Topple",
                                version, formatVersion));
    }
}

std::int64_t choiceOf(const FieldInfo& field, std::string_view word) {
    const auto found = std::ranges::find(field.choices, word);
    if (found != field.choices.end()) return found - field.choices.begin();
    std::string all;
    for (const std::string_view choice : field.choices) all += (all.empty() ? "" : ", ") + inQuotes(choice);
    throw Error(fmt::format("must be one of {}, not {}", all, inQuotes(word)));
}

} // namespace topple::scene
