#include "theme.h"

#include "physics_glyphs.h"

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
    return followed(palette_.material(id.toStdString()));
}

QColor Theme::overlay(int which) const {
    return followed(colorOf(static_cast<Overlay>(which), palette_));
}

QColor Theme::followed(Color color) const {
    // QML notes only the properties that it reads itself, so it is made to read one.
    if (QJSEngine* engine = qjsEngine(this)) engine->toScriptValue(const_cast<Theme*>(this)).property("light");
    return convert(color);
}

} // namespace topple
