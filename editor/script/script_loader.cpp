#include "script_loader.h"

#include "troupe.h"

#include <QCoreApplication>

#include <clocale>
#include <cstdio>
#include <mutex>

namespace topple {
namespace {

/// A QJSEngine needs an application, which the command line otherwise does without. It lasts as long as the process.
void ensureApplication() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (QCoreApplication::instance()) return;
    static int count = 1;
    static std::string name = "topple";
    static char* arguments = name.data();
    // Qt takes up the user's locale, and warns if that is not UTF-8.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    const QtMessageHandler handler =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    new QCoreApplication(count, &arguments);
    qInstallMessageHandler(handler);
    std::setlocale(LC_ALL, locale.c_str());
}

} // namespace

void printScriptLine(const ScriptLine& line) {
    if (line.tone == ScriptLine::Tone::Failure) return;
    const std::string text = line.place() + ": step " + std::to_string(line.step) + ": " + line.text + '\n';
    std::fputs(text.c_str(), stderr);
}

ScriptLoader scriptLoader(const std::filesystem::path& sceneFile, ScriptConsole console) {
    return [sceneFile, console = std::move(console)](const Scene& scene) -> std::unique_ptr<Scripts> {
        if (scene.behaviours.empty()) return nullptr;
        ensureApplication();
        return std::make_unique<Troupe>(scene, sceneFile, console);
    };
}

} // namespace topple
