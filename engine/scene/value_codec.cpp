#include "value_codec.h"

#include "text.h"

#include <fmt/core.h>

#include <algorithm>

namespace topple::scene {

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
