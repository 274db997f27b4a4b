#pragma once

#include <QObject>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

class QSettings;

namespace topple {

/// What the editor remembers from one start to the next, in an INI file.
class Preferences : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace has one")
    Q_PROPERTY(bool lightTheme READ lightTheme NOTIFY themeChanged)
    Q_PROPERTY(QVariantList recentFiles READ recentFiles NOTIFY recentFilesChanged)

public:
    Preferences(const QString& file, QObject* parent);

    QVariant value(const QString& key, const QVariant& otherwise = {}) const;
    /// `otherwise` unless a number above 0 is stored.
    Q_INVOKABLE int size(const QString& key, int otherwise) const;
    /// An invalid value forgets the key.
    Q_INVOKABLE void set(const QString& key, const QVariant& value);

    bool lightTheme() const { return value("theme").toString() == "light"; }
    void setLightTheme(bool light);
    /// The name, folder and path of each that still exists, the latest first.
    QVariantList recentFiles() const;
    void addRecentFile(const QString& path);

signals:
    void themeChanged();
    void recentFilesChanged();

private:
    QSettings* settings_;
};

} // namespace topple
