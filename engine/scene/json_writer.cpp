#include "json_writer.h"

#include "text.h"

#include <fmt/core.h>

#include <iterator>
#include <utility>

namespace topple {

void JsonWriter::newLine() {
    text_ += '\n';
    text_.append(2 * scopes_.size(), ' ');
}

void JsonWriter::startValue() {
    ++valueCount_;
    if (std::exchange(afterKey_, false) || scopes_.empty()) return;
    const bool first = std::exchange(scopes_.back().empty, false);
    if (!first) text_ += ',';
    if (scopes_.back().layout == Layout::Lines) {
        newLine();
    } else if (!first) {
        text_ += ' ';
    }
}

JsonWriter& JsonWriter::begin(char opener, char closer, Layout layout) {
    startValue();
    text_ += opener;
    const bool insideInline = !scopes_.empty() && scopes_.back().layout == Layout::Inline;
    scopes_.push_back({closer, insideInline ? Layout::Inline : layout});
    return *this;
}

JsonWriter& JsonWriter::beginObject(Layout layout) {
    return begin('{', '}', layout);
}

JsonWriter& JsonWriter::beginArray(Layout layout) {
    return begin('[', ']', layout);
}

JsonWriter& JsonWriter::end() {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope.layout == Layout::Lines && !scope.empty) newLine();
    text_ += scope.closer;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ": ";
    afterKey_ = true;
    return *this;
}

JsonWriter& JsonWriter::boolean(bool value) {
    startValue();
    text_ += value ? "true" : "false";
    return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
    startValue();
    text_ += fmt::format("{}", value);
    return *this;
}

JsonWriter& JsonWriter::number(double value) {
    startValue();
    if (std::isfinite(value)) {
        text_ += fmt::format("{}", value);
    } else {
        text_ += "null";
    }
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view value) {
    startValue();
    appendQuoted(text_, value);
    return *this;
}

JsonWriter& JsonWriter::vector(Vec2 value) {
    return beginArray(Layout::Inline).number(value.x).number(value.y).end();
}

std::string JsonWriter::finish() {
    while (!scopes_.empty()) end();
    text_ += '\n';
    return std::exchange(text_, {});
}

} // namespace topple
