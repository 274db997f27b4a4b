#pragma once

#include <QObject>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

class QLocale;

namespace topple {

/// What comes with the program, in share/topple beside its own folder: so it is in a build tree, and once installed.
class Installation : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QVariantList samples READ samples CONSTANT)
    Q_PROPERTY(QString version READ version CONSTANT)
    Q_PROPERTY(QString qtVersion READ qtVersion CONSTANT)

public:
    using QObject::QObject;

    static QString dataFolder();
    /// The title and path of each, by name.
    static QVariantList samples();
    static QString version();
    static QString qtVersion() { return qVersion(); }
};

/// Puts the interface in the locale's language, if `folder` has it, for as long as `owner` lives.
void loadTranslation(const QLocale& locale, const QString& folder, QObject& owner);

} // namespace topple
