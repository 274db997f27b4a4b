#include "installation.h"

#include "qt_text.h"

#include <QCoreApplication>
#include <QDir>
#include <QLocale>
#include <QTranslator>

namespace topple {

QString Installation::dataFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/topple");
}

QVariantList Installation::samples() {
    QVariantList samples;
    for (const QFileInfo& file : QDir(dataFolder() + "/scenes").entryInfoList({"*.topple"}, QDir::Files, QDir::Name))
        samples.insert(
            file.completeBaseName() == "first-steps" ? 0 : samples.size(),
            QVariantMap{{"title", sentence(file.completeBaseName().replace('-', ' '))}, {"path", file.filePath()}});
    return samples;
}

QString Installation::version() {
    return TOPPLE_VERSION;
}

void loadTranslation(const QLocale& locale, const QString& folder, QObject& owner) {
    // lrelease writes either the words that have a context or those that go by id, as a Phrase does.
    for (const char* part : {"topple", "phrases"}) {
        auto* translator = new QTranslator(&owner);
        if (translator->load(locale, part, "_", folder)) QCoreApplication::installTranslator(translator);
    }
}

} // namespace topple
