#pragma once

#include "file_version.h"
#include "path_watch.h"
#include "script_console.h"
#include "selection.h"

namespace topple {

class OpenLevel;

/// An open level's scripts as the Script tab shows them: their texts, which it reads and never runs, and the console.
/// It hands the playback its loader, and starts a run again when one of them is saved, here or by another program.
class LevelScripts : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")
    Q_PROPERTY(topple::ConsoleModel* log READ log CONSTANT)
    Q_PROPERTY(QStringList names READ names NOTIFY changed)
    Q_PROPERTY(int current READ current NOTIFY changed)
    Q_PROPERTY(QString notice READ notice NOTIFY changed)
    Q_PROPERTY(bool editable READ editable NOTIFY changed)
    Q_PROPERTY(bool conflicted READ conflicted NOTIFY changed)
    Q_PROPERTY(bool creatable READ creatable NOTIFY changed)
    Q_PROPERTY(int faultLine READ faultLine NOTIFY changed)

public:
    explicit LevelScripts(OpenLevel& level);

    /// Catches up with the document and the playback.
    void refresh();
    /// Call it when the run has failed. If a script was the cause, it shows the place and returns true.
    bool showFailure();

    ConsoleModel* log() { return &log_; }
    /// One for each file, with a dot if it has text that is not saved.
    QStringList names() const;
    /// -1 if there are none.
    int current() const;
    /// Why the current file cannot be edited or saved, or "".
    QString notice() const;
    bool editable() const;
    /// Whether another program has written the current file while it had text that was not saved.
    bool conflicted() const { return shown() && shown()->conflicted; }
    /// Whether the current file is missing, and `create` would make it.
    bool creatable() const;
    /// The line of the current file at which the last run failed, or 0.
    int faultLine() const;

    Q_INVOKABLE void open(int index);
    Q_INVOKABLE QString text() const { return shown() ? shown()->text : QString(); }
    Q_INVOKABLE void setText(const QString& text);
    /// Writes each text that has been changed, unless it is conflicted. Returns whether all are now saved.
    Q_INVOKABLE bool save();
    Q_INVOKABLE void resolveConflict(bool keepMine);
    Q_INVOKABLE void create();
    /// Goes to the place of a line of the console.
    Q_INVOKABLE void goTo(int row);
    /// What Enter should put in after `before`: a line break, and the indent that the next line calls for.
    Q_INVOKABLE static QString lineBreakAfter(const QString& before);

signals:
    void changed();
    /// `text` is another, and not by `setText`.
    void textReplaced();
    void lineWanted(int line);
    void panelWanted();

private:
    struct File {
        std::filesystem::path path;
        FileVersion version = FileVersion();
        Key behaviour{}; ///< None for one that is only imported.
        QString text;
        QString fault; ///< Why it could not be read or written.
        bool readable = false;
        bool unsaved = false;
        bool conflicted = false;
    };

    const File* shown() const;
    File* shown() { return const_cast<File*>(std::as_const(*this).shown()); }
    bool isInLevelFolder(const std::filesystem::path& path) const;
    void show(const std::filesystem::path& path);
    void listFiles();
    void read(File& file) const;
    void write();
    void checkDisk();
    void reload();

    OpenLevel& level_;
    ConsoleModel log_;
    std::vector<File> files_;
    std::filesystem::path current_;
    scene::List<scene::Behaviour> behaviours_;
    std::optional<std::filesystem::path> sceneFile_;
    Selection selection_;
    bool running_ = false;
    ScriptLine fault_;
    bool outdated_ = false; ///< Whether a text has been written since the last `reload`.
    PathWatch watch_{[this] { checkDisk(); }};
    QTimer autosave_;
};

} // namespace topple
