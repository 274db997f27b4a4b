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
    Q_PROPERTY(bool light READ light WRITE setLight NOTIFY changed)
    Q_PROPERTY(QColor chrome READ chrome NOTIFY changed)
    Q_PROPERTY(QColor panel READ panel NOTIFY changed)
    Q_PROPERTY(QColor raised READ raised NOTIFY changed)
    Q_PROPERTY(QColor field READ field NOTIFY changed)
    Q_PROPERTY(QColor hover READ hover NOTIFY changed)
    Q_PROPERTY(QColor border READ border NOTIFY changed)
    Q_PROPERTY(QColor outline READ outline NOTIFY changed)
    Q_PROPERTY(QColor text READ text NOTIFY changed)
    Q_PROPERTY(QColor dimText READ dimText NOTIFY changed)
    Q_PROPERTY(QColor faintText READ faintText NOTIFY changed)
    Q_PROPERTY(QColor accent READ accent NOTIFY changed)
    Q_PROPERTY(QColor accentText READ accentText NOTIFY changed)
    Q_PROPERTY(QColor playing READ playing NOTIFY changed)
    Q_PROPERTY(QColor danger READ danger NOTIFY changed)
    Q_PROPERTY(QColor canvas READ canvas NOTIFY changed)
    Q_PROPERTY(QColor joint READ joint NOTIFY changed)

public:
    explicit Theme(QObject* parent = nullptr);

    const Palette& palette() const { return palette_; }
    bool light() const { return palette_ == Palette::light(); }
    void setLight(bool light);
    // A binding that calls one of these follows the theme.
    Q_INVOKABLE QColor material(const QString& id) const;
    /// For an Overlay.
    Q_INVOKABLE QColor overlay(int which) const;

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

signals:
    void changed();

private:
    QColor followed(Color color) const;
    static QColor convert(Color color) { return {color.red, color.green, color.blue, color.alpha}; }

    Palette palette_;
    QString fontFamily_;
};

} // namespace topple
