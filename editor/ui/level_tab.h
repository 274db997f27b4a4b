#pragma once

#include "autosave.h"
#include "file_watch.h"
#include "open_level.h"

namespace topple {

/// An open level, with what keeps it from being lost: its autosave, and the watch on its file.
class LevelTab : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace opens tabs")
    Q_PROPERTY(QString name READ name NOTIFY changed)
    Q_PROPERTY(QString location READ location NOTIFY changed)
    Q_PROPERTY(bool modified READ modified NOTIFY changed)

public:
    /// `untitled` is its name for as long as it has no file.
    LevelTab(Document document, QString untitled, const std::filesystem::path& recoveryFolder, QObject* parent);

    OpenLevel* level() const { return level_; }
    const Document& document() const { return level_->bench().document; }
    Autosave& autosave() { return autosave_; }
    FileWatch& watch() { return watch_; }

    QString name() const { return document().path().empty() ? untitled_ : level_->name(); }
    /// Its file's path, for showing; empty if it has none.
    QString location() const;
    bool modified() const { return document().modified(); }
    /// Whether it is a new level to which nothing has been done, so that another may take its place.
    bool unused() const;
    bool holds(const QString& path) const;
    /// Stops it and drops its autosave, once the user has agreed to whatever that loses.
    void retire();

signals:
    void changed();

private:
    void follow();

    OpenLevel* level_;
    QString untitled_;
    bool startedEmpty_;
    std::pair<std::filesystem::path, bool> shown_; ///< Its file, and whether it is modified.
    Autosave autosave_;
    FileWatch watch_;
};

} // namespace topple
