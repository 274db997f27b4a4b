#pragma once

#include <QString>

#include <memory>

class QQmlApplicationEngine;
class QWindow;

namespace topple {

class Workspace;

/// The editor, on screen. It needs a QGuiApplication.
class EditorWindow {
public:
    /// Opens the level at `path`, or the welcome page. It offers whatever a crash left in `recoveryFolder`, and
    /// autosaves there. Throws Error if the interface cannot be loaded.
    EditorWindow(const QString& path, const QString& recoveryFolder, const QString& settingsFile);
    ~EditorWindow();

    Workspace& workspace() { return *workspace_; }
    QWindow& window() { return *window_; }

private:
    std::unique_ptr<Workspace> workspace_;
    std::unique_ptr<QQmlApplicationEngine> engine_;
    QWindow* window_ = nullptr;
};

} // namespace topple
