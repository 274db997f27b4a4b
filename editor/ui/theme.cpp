#include "theme.h"

#include <QFontDatabase>
#include <QQmlEngine>

namespace topple {

Theme::Theme(QObject* parent) : QObject(parent), fontFamily_("Inter") {
    if (!QFontDatabase::hasFamily(fontFamily_))
        fontFamily_ = QFontDatabase::systemFont(QFontDatabase::GeneralFont).family();
}

void Theme::setLight(bool light) {
    if (light == this->light()) return;
    palette_ = light ? Palette::light() : Palette();
    emit changed();
}

QColor Theme::material(const QString& id) const {
    // QML notes only the properties that it reads itself, so it is made to read one.
    if (QJSEngine* engine = qjsEngine(this)) engine->toScriptValue(const_cast<Theme*>(this)).property("light");
    return convert(palette_.material(id.toStdString()));
}

} // namespace topple
