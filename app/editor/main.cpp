#include "editor_window.h"
#include "installation.h"

#include <topple/error.h>

#include <QCommandLineParser>
#include <QGuiApplication>
#include <QLocale>
#include <QStandardPaths>

#include <cstdio>

namespace {

struct Arguments {
    QString scene; ///< Empty if none was given.
    bool play = false;
};

/// It runs before there is a display, so that --help needs none.
Arguments parseArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(TOPPLE_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription(QCoreApplication::translate("main", "Draw, play and export 2D physics levels."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "SCENE", QCoreApplication::translate("main", "A level to open, or a drawing or map to import."), "[SCENE]");
    parser.addOption({"play", QCoreApplication::translate("main", "Play SCENE on its own, without the editor.")});
    parser.process(application);
    const QStringList scenes = parser.positionalArguments();
    if (scenes.size() > 1 || (parser.isSet("play") && scenes.empty())) parser.showHelp(2);
    return {scenes.value(0), parser.isSet("play")};
}

} // namespace

int main(int argc, char** argv) {
    const auto [scene, play] = parseArguments(argc, argv);
    QGuiApplication application(argc, argv);
    topple::loadTranslation(QLocale(), topple::Installation::dataFolder() + "/translations", application);
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    const QString config = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    try {
        if (play) {
            const topple::PlayerWindow player(scene);
            return QGuiApplication::exec();
        }
        const topple::EditorWindow editor(scene, data + "/topple/recovery", config + "/topple/editor.ini");
        return QGuiApplication::exec();
    } catch (const topple::Error& error) {
        std::fprintf(stderr, "topple-editor: %s\n", error.what());
        return 2;
    }
}
