#include "editor_window.h"

#include "workspace.h"

#include <topple/error.h>

#include <QBuffer>
#include <QIcon>
#include <QImageReader>
#include <QQmlApplicationEngine>
#include <QQmlExtensionPlugin>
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

} // namespace

EditorWindow::EditorWindow(const QString& path, const QString& recoveryFolder, const QString& settingsFile)
    : workspace_(std::make_unique<Workspace>(recoveryFolder, settingsFile)),
      engine_(std::make_unique<QQmlApplicationEngine>()) {
    engine_->addImportPath("qrc:/qt/qml");
    engine_->addImageProvider("icon", new IconProvider);
    engine_->setInitialProperties({{"workspace", QVariant::fromValue(workspace_.get())}});
    engine_->load("qrc:/qt/qml/Topple/Main.qml");
    window_ = qobject_cast<QWindow*>(engine_->rootObjects().value(0));
    if (!window_) throw Error("the interface could not be loaded; a QML module named above may need installing");
    window_->setIcon(QIcon(":/icons/topple.svg"));
    // Last, since a prompt that opens while the window is being built does not get the keyboard.
    if (!path.isEmpty()) workspace_->open(path);
    workspace_->offerRecovery();
}

EditorWindow::~EditorWindow() = default;

} // namespace topple
