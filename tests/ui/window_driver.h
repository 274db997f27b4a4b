#pragma once

#include "editor_window.h"
#include "workspace.h"

#include <QColor>
#include <QImage>
#include <QPoint>
#include <QTemporaryDir>

class QQuickItem;

namespace topple {

/// Opens the real editor, and works it with mouse and key events. Controls go by their objectName.
/// A test fails if Qt or QML warns of anything while the driver lives.
class WindowDriver {
public:
    struct Launch {
        QString scene;          ///< Without one, the welcome page shows.
        QSize size;             ///< If unset, the editor's own choice.
        QString recoveryFolder; ///< If empty, it has a new one of its own; as with the next.
        QString settingsFile;
    };

    explicit WindowDriver(const Launch& launch);
    /// It starts on the scene, or else on a new level.
    explicit WindowDriver(const QString& scene = {}, QSize size = {1280, 720}, const QString& recoveryFolder = {});
    ~WindowDriver();

    QWindow& window() { return editor_->window(); }
    Workspace& workspace() { return editor_->workspace(); }
    Workbench& bench() { return workspace().level()->bench(); }
    const Scene& scene() { return bench().document.scene(); }
    std::string title() const;
    bool isOpen() const;
    /// The path of a file in a folder that lasts as long as the driver.
    QString file(const QString& name) const { return folder_.filePath(name); }

    bool shows(const QString& name);
    /// What a control displays. Like all that take a control's name, it waits for it, and fails if it never shows.
    std::string text(const QString& name);
    /// For an item of the open menu, it looks in the submenus too.
    void click(const QString& name, Qt::KeyboardModifiers modifiers = {});
    /// Clicks a text box, types over its text and presses Enter.
    void enter(const QString& name, const QString& text);
    /// Opens a choice and clicks an option.
    void choose(const QString& name, const QString& option);
    /// The place in the window at these shares of a control's width and height.
    QPoint pointIn(const QString& name, double across = 0.5, double down = 0.5);

    /// The place in the window of a point of the level.
    QPoint at(Vec2 world);
    void click(Vec2 world, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(Vec2 world);
    /// Presses at the first point, moves through the others and lets go.
    void drag(const Ring& path);
    /// Any edit will do for some tests. This one is a circle of radius 40 at (300, 300).
    void drawCircle();
    void press(QPoint point, Qt::MouseButton button = Qt::LeftButton);
    void moveTo(QPoint point);
    void release(QPoint point, Qt::MouseButton button = Qt::LeftButton);
    void rightClick(QPoint point);
    void wheel(QPoint point, int notches);
    /// As from a file manager. It returns once an image has been read.
    void dropFile(const QString& path, Vec2 world);

    /// As for QKeySequence: "Ctrl+Shift+S".
    void keys(const QString& sequence);
    void type(const QString& text);

    /// Returns when pending events have been handled and layouts are in place.
    void settle();
    /// Lets the window run until `done`. False if that takes over ten seconds.
    bool waitFor(const std::function<bool()>& done);
    /// How many frames the window draws in that time, left alone.
    int framesIn(int milliseconds);
    /// The milliseconds that `action` takes, with all that follows from it up to the drawing of the next frame.
    double ownTime(const std::function<void()>& action);
    QImage screenshot();
    QColor colorAt(Vec2 world);

    QQuickItem& require(const QString& name);

private:
    QQuickItem* find(const QString& name);

    QTemporaryDir folder_;
    QTemporaryDir recovery_;
    std::unique_ptr<EditorWindow> editor_;
};

} // namespace topple
