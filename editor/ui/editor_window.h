#pragma once

#include <QString>

#include <memory>

class QQmlApplicationEngine;
class QWindow;

namespace topple {

class OpenLevel;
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

/// One level being played, without the editor's panels. It needs a QGuiApplication.
class PlayerWindow {
public:
    /// Throws Error if the level cannot be read or played.
    explicit PlayerWindow(const QString& path);
    ~PlayerWindow();

    OpenLevel& level() { return *level_; }
    QWindow& window() { return *window_; }

private:
    std::unique_ptr<OpenLevel> level_;
    std::unique_ptr<QQmlApplicationEngine> engine_;
    QWindow* window_;
};

} // namespace topple
