#include "preferences.h"

#include <QDir>
#include <QSettings>

namespace topple {
namespace {

constexpr int maxRecentFiles = 10;

} // namespace

Preferences::Preferences(const QString& file, QObject* parent)
    : QObject(parent), settings_(new QSettings(file, QSettings::IniFormat, this)) {}

QVariant Preferences::value(const QString& key, const QVariant& otherwise) const {
    return settings_->value(key, otherwise);
}

int Preferences::size(const QString& key, int otherwise) const {
    const int stored = value(key).toInt();
    return stored > 0 ? stored : otherwise;
}

void Preferences::set(const QString& key, const QVariant& value) {
    value.isValid() ? settings_->setValue(key, value) : settings_->remove(key);
}

void Preferences::setLightTheme(bool light) {
    set("theme", light ? "light" : "dark");
    emit themeChanged();
}

QVariantList Preferences::recentFiles() const {
    QVariantList files;
    for (const QString& path : value("recentFiles").toStringList()) {
        const QFileInfo file(path);
        if (!file.isFile()) continue;
        files << QVariantMap{
            {"name", file.fileName()}, {"folder", QDir::toNativeSeparators(file.path())}, {"path", path}};
    }
    return files;
}

void Preferences::addRecentFile(const QString& path) {
    QStringList paths = value("recentFiles").toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    set("recentFiles", paths.mid(0, maxRecentFiles));
    emit recentFilesChanged();
}

} // namespace topple
