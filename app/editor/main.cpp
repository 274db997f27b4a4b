#include "editor_window.h"
#include "installation.h"

#include <topple/error.h>

#include <QCommandLineParser>
#include <QGuiApplication>
#include <QLocale>
#include <QStandardPaths>

#include <cstdio>

namespace {

/// Returns the level to open, if any. It runs before there is a display, so that --help needs none.
QString parseArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(TOPPLE_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription(QCoreApplication::translate("main", "Draw, play and export 2D physics levels."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("SCENE", QCoreApplication::translate("main", "A .topple file to open."), "[SCENE]");
    parser.process(application);
    if (parser.positionalArguments().size() > 1) parser.showHelp(2);
    return parser.positionalArguments().value(0);
}

} // namespace

int main(int argc, char** argv) {
    const QString scene = parseArguments(argc, argv);
    QGuiApplication application(argc, argv);
    topple::loadTranslation(QLocale(), topple::Installation::dataFolder() + "/translations", application);
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    const QString config = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    try {
        const topple::EditorWindow editor(scene, data + "/topple/recovery", config + "/topple/editor.ini");
        return QGuiApplication::exec();
    } catch (const topple::Error& error) {
        std::fprintf(stderr, "topple-editor: %s\n", error.what());
        return 2;
    }
}
