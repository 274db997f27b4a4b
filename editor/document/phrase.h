#pragma once

namespace topple {

/// English words of the interface, from a layer that has no Qt. They are translated where they are shown.
/// lupdate collects them with `-tr-function-alias QT_TRID_NOOP+=Phrase`.
class Phrase {
public:
    constexpr Phrase() = default;
    /// `literal` must outlive the phrase.
    constexpr explicit Phrase(const char* literal) : source_(literal) {}

    constexpr const char* source() const { return source_; }

private:
    const char* source_ = "";
};

} // namespace topple
