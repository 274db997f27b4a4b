#pragma once

#include "phrase.h"

#include <QString>

#include <filesystem>
#include <string_view>

// Text on its way between the layers that have no Qt and those that do.
namespace topple {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString translated(Phrase phrase) {
    return qtTrId(phrase.source());
}

/// For the words of the scene's field tables.
inline QString translated(std::string_view source) {
    return source.empty() ? QString() : qtTrId(std::string(source).c_str());
}

/// With a capital to start, since errors are written to follow a colon.
inline QString sentence(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

inline std::filesystem::path toPath(const QString& text) {
    return text.toStdU16String();
}

inline QString fromPath(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.generic_u16string());
}

} // namespace topple
