#pragma once

#include <topple/math.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

/// Writes JSON that reads well in a diff, the same in any locale. Calls chain:
/// `json.beginObject().key("ms").number(1.2).end()`.
class JsonWriter {
public:
    enum class Layout : std::uint8_t {
        Lines,  ///< One member a line, indented.
        Inline, ///< All on one line, as is everything inside it.
    };

    JsonWriter& beginObject(Layout layout = Layout::Lines);
    JsonWriter& beginArray(Layout layout = Layout::Lines);
    /// Closes the innermost object or array.
    JsonWriter& end();
    JsonWriter& key(std::string_view name);

    JsonWriter& boolean(bool value);
    JsonWriter& integer(std::int64_t value);
    /// The shortest text that reads back as the same bits; null for NaN and the infinities.
    JsonWriter& number(double value);
    JsonWriter& string(std::string_view value);
    /// `[x, y]`.
    JsonWriter& vector(Vec2 value);

    /// How many values and keys have been written.
    std::size_t valueCount() const { return valueCount_; }
    /// Closes whatever is open and hands over the text, which ends in a newline.
    std::string finish();

private:
    struct Scope {
        char closer;
        Layout layout;
        bool empty = true;
    };

    JsonWriter& begin(char opener, char closer, Layout layout);
    void startValue();
    void newLine();

    std::string text_;
    std::vector<Scope> scopes_;
    bool afterKey_ = false;
    std::size_t valueCount_ = 0;
};

} // namespace topple
