#include "theme.h"

#include <QFontDatabase>

namespace topple {

Theme::Theme(QObject* parent) : QObject(parent), fontFamily_("Inter") {
    if (!QFontDatabase::hasFamily(fontFamily_))
        fontFamily_ = QFontDatabase::systemFont(QFontDatabase::GeneralFont).family();
}

} // namespace topple
