#pragma once

#include "autosave.h"
#include "command.h"
#include "file_chooser.h"
#include "file_watch.h"
#include "open_level.h"

Q_MOC_INCLUDE("dock.h")
Q_MOC_INCLUDE("preferences.h")

namespace topple {

class Dock;
class Preferences;

/// What the window has one of: the current level, the commands, the dialogs, and the way to and from files.
class Workspace : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor makes it")
    Q_PROPERTY(topple::OpenLevel* level READ level NOTIFY levelChanged)
    Q_PROPERTY(topple::Prompt* prompt READ prompt CONSTANT)
    Q_PROPERTY(topple::FileChooser* files READ files CONSTANT)
    Q_PROPERTY(topple::Preferences* preferences READ preferences CONSTANT)
    Q_PROPERTY(topple::Dock* dock READ dock CONSTANT)
    Q_PROPERTY(QVariantList commands READ commands CONSTANT)

public:
    using Then = std::function<void()>;

    /// Copies of unsaved work are kept in `recoveryFolder`, which is made when it is needed.
    Workspace(const QString& recoveryFolder, const QString& settingsFile);

    OpenLevel* level() const { return level_; }
    Prompt* prompt() { return &prompt_; }
    FileChooser* files() { return &files_; }
    Preferences* preferences() const { return preferences_; }
    Dock* dock() const { return dock_; }
    QVariantList commands() const { return commandsIn({}); }
    /// The commands whose names start with `prefix`, in the table's order.
    Q_INVOKABLE QVariantList commandsIn(const QString& prefix) const;
    /// Null if there is none of that name.
    Q_INVOKABLE topple::Command* command(const QString& name) const;

    /// Replaces the current level without asking. If the file cannot be read, it says why and keeps the level.
    void open(const QString& path);
    /// Asks about each level that a crash left unsaved, until one is recovered in place of the current level.
    void offerRecovery();

    // Each of these asks for what it needs. `then` runs only if the level has been saved.
    void newLevel();
    void chooseAndOpen();
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    void exportAgain();
    void exportAs();
    void quit();
    /// Whether the window can close without loss. If not it asks, and `finished` may follow.
    Q_INVOKABLE bool mayClose();

signals:
    void levelChanged();
    /// A value that is being typed should be taken now.
    void commandStarting();
    void renameRequested();
    /// Something has gone well, and deserves a passing word.
    void noticed(const QString& text);
    /// Nothing would be lost, or the user has agreed to lose it.
    void finished();

private:
    using Abandoned = std::vector<std::shared_ptr<RecoveryFile>>;

    void show(Document document);
    void afterSecuringWork(const Then& then);
    /// Returns whether it was written; if not, the user has been told why.
    bool write(const QString& path, void (Document::*writer)(const std::filesystem::path&));
    void saveTo(const QString& path, const Then& then);
    void exportTo(const QString& path);
    void guardWork();
    void offerEach(Abandoned files);
    void offerReload();

    Preferences* preferences_;
    Dock* dock_;
    Prompt prompt_;
    FileChooser files_{prompt_};
    std::vector<Command*> commands_;
    OpenLevel* level_ = nullptr;
    bool finished_ = false;
    std::filesystem::path recoveryFolder_;
    Autosave autosave_{recoveryFolder_};
    FileWatch watch_;
};

} // namespace topple
