#pragma once

#include "exchange.h"

#include <QImage>

inline QString qtPath(const std::filesystem::path& file) {
    return QString::fromStdString(topple::toText(file));
}

/// What librsvg makes of a file in the folder.
inline QImage rsvgPicture(const TempFolder& folder, const std::string& name, const std::string& options = {}) {
    runIn(folder, "rsvg-convert " + options + " -o picture.png " + name);
    return QImage(qtPath(folder / "picture.png"));
}
