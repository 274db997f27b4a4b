#pragma once

#include "palette.h"

#include <QColor>
#include <QObject>
#include <QtQml/qqmlregistration.h>

namespace topple {

/// The Palette, for QML.
class Theme : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QString fontFamily MEMBER fontFamily_ CONSTANT)
    Q_PROPERTY(QColor chrome READ chrome CONSTANT)
    Q_PROPERTY(QColor panel READ panel CONSTANT)
    Q_PROPERTY(QColor raised READ raised CONSTANT)
    Q_PROPERTY(QColor field READ field CONSTANT)
    Q_PROPERTY(QColor hover READ hover CONSTANT)
    Q_PROPERTY(QColor border READ border CONSTANT)
    Q_PROPERTY(QColor outline READ outline CONSTANT)
    Q_PROPERTY(QColor text READ text CONSTANT)
    Q_PROPERTY(QColor dimText READ dimText CONSTANT)
    Q_PROPERTY(QColor faintText READ faintText CONSTANT)
    Q_PROPERTY(QColor accent READ accent CONSTANT)
    Q_PROPERTY(QColor accentText READ accentText CONSTANT)
    Q_PROPERTY(QColor playing READ playing CONSTANT)
    Q_PROPERTY(QColor danger READ danger CONSTANT)
    Q_PROPERTY(QColor canvas READ canvas CONSTANT)
    Q_PROPERTY(QColor joint READ joint CONSTANT)

public:
    explicit Theme(QObject* parent = nullptr);

    const Palette& palette() const { return palette_; }
    Q_INVOKABLE QColor material(const QString& id) const { return convert(palette_.material(id.toStdString())); }

    QColor chrome() const { return convert(palette_.chrome); }
    QColor panel() const { return convert(palette_.panel); }
    QColor raised() const { return convert(palette_.raised); }
    QColor field() const { return convert(palette_.field); }
    QColor hover() const { return convert(palette_.hover); }
    QColor border() const { return convert(palette_.border); }
    QColor outline() const { return convert(palette_.outline); }
    QColor text() const { return convert(palette_.text); }
    QColor dimText() const { return convert(palette_.dimText); }
    QColor faintText() const { return convert(palette_.faintText); }
    QColor accent() const { return convert(palette_.accent); }
    QColor accentText() const { return convert(palette_.accentText); }
    QColor playing() const { return convert(palette_.playing); }
    QColor danger() const { return convert(palette_.danger); }
    QColor canvas() const { return convert(palette_.canvas); }
    QColor joint() const { return convert(palette_.joint); }

private:
    static QColor convert(Color color) { return {color.red, color.green, color.blue, color.alpha}; }

    Palette palette_;
    QString fontFamily_;
};

} // namespace topple
