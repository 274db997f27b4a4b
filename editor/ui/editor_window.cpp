#include "editor_window.h"

#include "preferences.h"
#include "qt_text.h"
#include "render.h"
#include "text.h"
#include "workspace.h"

#include <topple/error.h>
#include <topple/scene_file.h>

#include <QBuffer>
#include <QIcon>
#include <QImageReader>
#include <QQmlApplicationEngine>
#include <QQmlExtensionPlugin>
#include <QQmlIncubationController>
#include <QQuickImageProvider>
#include <QWindow>

Q_IMPORT_QML_PLUGIN(TopplePlugin)

namespace topple {
namespace {

/// Serves "image://icon/NAME/RRGGBB": an icon drawn in that colour, at the size asked for.
class IconProvider : public QQuickImageProvider {
public:
    IconProvider() : QQuickImageProvider(Image) {}

    QImage requestImage(const QString& id, QSize* size, const QSize& requested) override {
        QFile file(":/icons/" + id.section('/', 0, 0) + ".svg");
        if (!file.open(QIODevice::ReadOnly)) return {};
        QByteArray svg = file.readAll().replace("currentColor", '#' + id.right(6).toLatin1());
        QBuffer buffer(&svg);
        QImageReader reader(&buffer, "svg");
        reader.setScaledSize(requested);
        QImage image = reader.read();
        *size = image.size();
        return image;
    }
};

/// Serves "image://level/THEME/PATH": a thumbnail, or a blank if the file cannot be read. Opening it will say why.
class ThumbnailProvider : public QQuickImageProvider {
public:
    ThumbnailProvider() : QQuickImageProvider(Image) {}

    QImage requestImage(const QString& id, QSize* size, const QSize& requested) override {
        const Palette palette = id.startsWith("light/") ? Palette::light() : Palette();
        const std::filesystem::path file = toPath(QUrl::fromPercentEncoding(id.section('/', 1).toUtf8()));
        *size = requested;
        try {
            return renderThumbnail(Document(loadScene(file), file).scene(), requested, palette);
        } catch (const Error&) {
            return renderThumbnail({}, requested, palette);
        }
    }
};

/// Throws Error if it cannot be loaded.
QWindow& loadWindow(QQmlApplicationEngine& engine, const QString& name, const QVariantMap& properties) {
    engine.addImageProvider("level", new ThumbnailProvider);
    engine.addImageProvider("icon", new IconProvider);
    engine.addImportPath("qrc:/qt/qml");
    engine.setInitialProperties(properties);
    engine.load("qrc:/qt/qml/Topple/" + name + ".qml");
    auto* window = qobject_cast<QWindow*>(engine.rootObjects().value(0));
    if (!window) throw Error("the interface could not be loaded; a QML module named above may need installing");
    // Without this, lists make their spare rows between frames, and Qt warns if the model shrinks meanwhile.
    if (QQmlIncubationController* pacer = engine.incubationController()) pacer->incubateFor(1000);
    engine.setIncubationController(nullptr);
    window->setIcon(QIcon(":/icons/topple.svg"));
    return *window;
}

Document playable(const std::filesystem::path& file) {
    Document document(loadScene(file), file);
    if (const std::string why = whyUnplayable(document.scene()); !why.empty()) throw Error(toText(file) + ": " + why);
    return document;
}

} // namespace

EditorWindow::EditorWindow(const QString& path, const QString& recoveryFolder, const QString& settingsFile)
    : workspace_(std::make_unique<Workspace>(recoveryFolder, settingsFile)),
      engine_(std::make_unique<QQmlApplicationEngine>()) {
    workspace_->setWelcoming(path.isEmpty());
    window_ = &loadWindow(*engine_, "Main", {{"workspace", QVariant::fromValue(workspace_.get())}});
    workspace_->preferences()->value("window/maximized").toBool() ? window_->showMaximized() : window_->showNormal();
    // Last, since a prompt that opens while the window is being built does not get the keyboard.
    if (!path.isEmpty()) workspace_->open(path);
    workspace_->offerRecovery();
}

EditorWindow::~EditorWindow() = default;

PlayerWindow::PlayerWindow(const QString& path)
    : level_(std::make_unique<OpenLevel>(playable(toPath(path)))),
      engine_(std::make_unique<QQmlApplicationEngine>()),
      window_(&loadWindow(*engine_, "Player", {{"level", QVariant::fromValue(level_.get())}})) {
    window_->showNormal();
}

PlayerWindow::~PlayerWindow() = default;

} // namespace topple
