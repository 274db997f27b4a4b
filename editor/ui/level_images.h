#pragma once

#include "path_watch.h"
#include "task.h"
#include "tracer.h"

#include <QDateTime>
#include <QHash>
#include <QPointF>
#include <QUrl>

namespace topple {

class OpenLevel;
class Workbench;
struct Bitmap;

/// Keeps the bitmaps of one level in step with their files, and brings new images in.
class LevelImages : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")
    Q_PROPERTY(topple::Task* loading READ loading CONSTANT)
    Q_PROPERTY(topple::Task* adding READ adding CONSTANT)
    Q_PROPERTY(topple::Tracer* tracer READ tracer CONSTANT)
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
    Q_PROPERTY(bool broken READ broken NOTIFY changed)

public:
    explicit LevelImages(OpenLevel& level);

    /// Reads the files, and adds them as one step: as art in the middle of `body`, or as backdrops in a row from
    /// `place`. If any cannot be read it says why, and adds none.
    void add(const QStringList& files, Vec2 place, scene::Key body = {});
    /// Likewise, gives another file to all that share the path of `image`.
    void relink(scene::Key image, const QString& file);

    /// What dropping the files at a point of the canvas would do; empty if nothing.
    Q_INVOKABLE QString dropHint(const QList<QUrl>& files, QPointF at) const;
    Q_INVOKABLE void drop(const QList<QUrl>& files, QPointF at);

    Task* loading() { return &loading_; }
    Task* adding() { return &adding_; }
    Tracer* tracer() { return &tracer_; }
    /// The file and size of the image in hand, or what is wrong with it; empty if there is none.
    QString summary() const { return summary_; }
    bool broken() const { return broken_; }

signals:
    void changed();
    /// A level's file has been dropped.
    void openRequested(const QStringList& paths);
    void importRequested(const QStringList& paths, topple::Vec2 place);

private:
    /// Tells one version of a file from another.
    struct Stamp {
        qint64 size = -1;
        QDateTime written;
        QDateTime replaced;

        static Stamp of(const QString& path);
        friend bool operator==(const Stamp&, const Stamp&) = default;
    };
    struct Loaded {
        QString path;
        Stamp stamp;
        std::shared_ptr<const Bitmap> bitmap;
    };
    using Then = std::function<void(const std::vector<Loaded>&)>;

    void followLevel();
    void describe();
    void reloadChanged();
    void read(Task& task, const QStringList& paths, const Then& then);
    /// Reads the files, and makes the edit if all are sound.
    void bringIn(const QStringList& files, std::function<void(Workbench&, const std::vector<Loaded>&)> edit);
    void show(const std::vector<Loaded>& files);
    scene::Key bodyAt(QPointF screen) const;

    OpenLevel& level_;
    Task loading_;
    Task adding_;
    Tracer tracer_;
    QHash<QString, Stamp> stamps_; ///< Of the files as they were read.
    std::uint64_t pathsRevision_ = 0;
    PathWatch watch_{[this] { reloadChanged(); }};
    QString summary_;
    bool broken_ = false;
};

} // namespace topple
