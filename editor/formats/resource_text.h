#pragma once

#include <topple/error.h>

#include <QFile>

#include <string>
#include <string_view>

namespace topple {

/// A file that is built into the program, such as a script that goes with an export.
inline std::string resourceText(std::string_view path) {
    QFile file(QString::fromUtf8(path));
    if (!file.open(QFile::ReadOnly)) throw Error("the program was built without " + std::string(path));
    return file.readAll().toStdString();
}

} // namespace topple
