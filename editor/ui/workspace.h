#pragma once

#include "command.h"
#include "file_chooser.h"
#include "open_level.h"

Q_MOC_INCLUDE("dock.h")
Q_MOC_INCLUDE("exporter.h")
Q_MOC_INCLUDE("level_tab.h")
Q_MOC_INCLUDE("preferences.h")
Q_MOC_INCLUDE("task.h")

namespace topple {

class Dock;
class Exporter;
class LevelTab;
class Preferences;
class RecoveryFile;
class Task;

/// Whether writing it takes long enough to be worth a thread.
inline bool isBig(const Scene& scene) {
    return scene.bodies.size() > 2000;
}

/// What the window has one of: the row of tabs, the commands, the dialogs, and the way to and from files.
///
/// There is always a current level. Behind the welcome page it may be an unused one, which has no tab on show.
class Workspace : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor makes it")
    Q_PROPERTY(topple::OpenLevel* level READ level NOTIFY levelChanged)
    Q_PROPERTY(topple::LevelTab* tab READ tab NOTIFY levelChanged)
    Q_PROPERTY(QVariantList tabs READ tabs NOTIFY tabsChanged)
    Q_PROPERTY(bool welcoming READ welcoming NOTIFY tabsChanged)
    Q_PROPERTY(topple::Prompt* prompt READ prompt CONSTANT)
    Q_PROPERTY(topple::FileChooser* files READ files CONSTANT)
    Q_PROPERTY(topple::Preferences* preferences READ preferences CONSTANT)
    Q_PROPERTY(topple::Dock* dock READ dock CONSTANT)
    Q_PROPERTY(topple::Exporter* exporter READ exporter CONSTANT)
    Q_PROPERTY(topple::Task* opening READ opening CONSTANT)
    Q_PROPERTY(topple::Task* saving READ saving CONSTANT)
    Q_PROPERTY(QVariantList commands READ commands CONSTANT)

public:
    using Then = std::function<void()>;

    /// Copies of unsaved work are kept in `recoveryFolder`, which is made when it is needed.
    Workspace(const QString& recoveryFolder, const QString& settingsFile);

    OpenLevel* level() const;
    LevelTab* tab() const { return tab_; }
    QVariantList tabs() const;
    bool welcoming() const { return welcoming_; }
    Prompt* prompt() { return &prompt_; }
    FileChooser* files() { return &files_; }
    Preferences* preferences() const { return preferences_; }
    Dock* dock() const { return dock_; }
    Exporter* exporter() const { return exporter_; }
    Task* opening() const { return opening_; }
    Task* saving() const { return saving_; }
    const std::vector<Command*>& allCommands() const { return commands_; }
    QVariantList commands() const { return commandsIn({}); }
    /// The commands whose names start with `prefix`, in the table's order.
    Q_INVOKABLE QVariantList commandsIn(const QString& prefix) const;
    /// Null if there is none of that name.
    Q_INVOKABLE topple::Command* command(const QString& name) const;

    void setWelcoming(bool welcoming);
    /// The level that is left is paused, and hands on its view options.
    Q_INVOKABLE void select(topple::LevelTab* tab);
    /// By 1 or -1, going round at the ends.
    void selectNext(int step);
    Q_INVOKABLE void move(topple::LevelTab* tab, int place);
    void moveBy(int step);
    void newLevel();

    /// Goes to the file's tab, which it opens if need be; a big file's comes later. If it cannot, it says why.
    /// Another tool's file is imported into a new level.
    Q_INVOKABLE void open(const QString& path) { open(path, {}); }
    /// One after the other, until the user cancels.
    void openAll(QStringList paths);
    /// Opens it as a level that has no file yet.
    Q_INVOKABLE void openCopy(const QString& path);
    /// Asks about each level that a crash left unsaved, once no file is being opened.
    void offerRecovery();

    // Each of these asks for what it needs. `then` runs only if the level has been saved.
    void chooseAndOpen();
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    Q_INVOKABLE void close(topple::LevelTab* tab);
    void quit() { quitFrom(0); }
    /// Whether the window can close without loss. If not it asks, and `finished` may follow.
    Q_INVOKABLE bool mayClose();

signals:
    void levelChanged();
    void tabsChanged();
    /// A value that is being typed should be taken now.
    void commandStarting();
    void renameRequested();
    /// The window should make and open the Sheet in this file of ui/qml, giving it the `workspace`.
    void sheetRequested(const QString& file);
    /// Something has gone well, and deserves a passing word.
    void noticed(const QString& text);
    /// Nothing would be lost, or the user has agreed to lose it.
    void finished();

private:
    using Abandoned = std::vector<std::shared_ptr<RecoveryFile>>;

    void refresh();
    bool inDialog() const;
    LevelTab* tabHolding(const QString& path) const;
    QString freeName(const QString& wanted, const LevelTab* leaving) const;
    /// At the end of the row, unless it takes another's place.
    LevelTab* addTab(Document document, LevelTab* replaced = nullptr, const QString& untitled = {});
    /// Adds a tab, in place of the current one if that is unused, and goes to it.
    LevelTab* show(Document document, const QString& untitled = {});
    void afterSecuring(LevelTab* tab, const Then& then);
    void quitFrom(qsizetype place);

    /// `after` runs unless the user cancels.
    void open(const QString& path, const Then& after);
    /// Either calls `use`, or tells the user why not. `after` follows both.
    void read(const QString& path, const std::function<void(Document)>& use, const Then& after = {});
    /// Either calls `then`, or tells the user why not.
    void saveTo(const QString& path, const Then& then);

    void guard(LevelTab& tab);
    void offerEach(Abandoned files);
    void offerReload(LevelTab& tab);
    void reloadFromDisk(LevelTab& tab);

    Preferences* preferences_;
    Dock* dock_;
    Exporter* exporter_;
    Task* opening_;
    Task* saving_;
    Prompt prompt_;
    FileChooser files_{prompt_};
    std::vector<Command*> commands_;
    QList<LevelTab*> tabs_;
    LevelTab* tab_ = nullptr;
    bool welcoming_ = false;
    bool finished_ = false;
    std::filesystem::path recoveryFolder_;
};

} // namespace topple
