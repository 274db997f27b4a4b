#include "level_images.h"

#include "files.h"
#include "image_edits.h"
#include "image_file.h"
#include "image_selection.h"
#include "importer.h"
#include "open_level.h"
#include "qt_text.h"

#include <QFileInfo>

namespace topple {
namespace {

QString nameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

struct Dropped {
    QStringList levels;
    QStringList imports;
    QStringList images;

    explicit Dropped(const QList<QUrl>& urls) {
        for (const QUrl& url : urls) {
            if (!url.isLocalFile()) continue;
            const QFileInfo file(url.toLocalFile());
            QStringList& others = looksImportable(file.fileName()) ? imports : images;
            (namesScene(toPath(file.fileName())) ? levels : others) << file.absoluteFilePath();
        }
    }
};

} // namespace

LevelImages::Stamp LevelImages::Stamp::of(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? Stamp{file.size(), file.lastModified(), file.metadataChangeTime()} : Stamp{};
}

LevelImages::LevelImages(OpenLevel& level) : level_(level), tracer_(level) {
    connect(&level, &OpenLevel::changed, this, &LevelImages::followLevel);
    QMetaObject::invokeMethod(this, &LevelImages::followLevel, Qt::QueuedConnection);
}

void LevelImages::followLevel() {
    const std::uint64_t revision = level_.bench().images().pathsRevision();
    if (std::exchange(pathsRevision_, revision) != revision) watch_.lookSoon();
    describe();
}

void LevelImages::describe() {
    Workbench& bench = level_.bench();
    const scene::Image* image = level_.running() ? nullptr : imageInHand(bench.index(), bench.document.selection());
    QString summary;
    bool broken = false;
    if (image) {
        const Bitmap& bitmap = *bench.images().bitmap(image->path);
        summary = image->path.empty() ? tr("No file") : nameOf(toQString(image->path));
        broken = !bitmap.failure.empty();
        if (broken) summary = tr("%1: %2").arg(summary, toQString(bitmap.failure));
        if (!bitmap.rgba.empty())
            summary = tr("%1 · %2 × %3").arg(summary, QString::number(bitmap.size.x), QString::number(bitmap.size.y));
    }
    broken_ = broken;
    if (std::exchange(summary_, summary) != summary) emit changed();
}

void LevelImages::reloadChanged() {
    QStringList paths;
    QStringList stale;
    const ImageIndex& images = level_.bench().images();
    for (const std::string& path : images.paths()) paths << toQString(path);
    watch_.watch(paths);
    for (const QString& path : paths) {
        const Bitmap& bitmap = *images.bitmap(path.toStdString());
        if ((bitmap.rgba.empty() && bitmap.failure.empty()) || stamps_.value(path) != Stamp::of(path)) stale << path;
    }
    if (!stale.isEmpty()) read(loading_, stale, [this](const std::vector<Loaded>& files) { show(files); });
}

void LevelImages::read(Task& task, const QStringList& paths, const Then& then) {
    const auto work = [paths](Task::Progress& progress) {
        std::vector<Loaded> files;
        for (const QString& path : paths) {
            if (progress.stop.stop_requested()) break;
            files.push_back({path, Stamp::of(path), std::make_shared<const Bitmap>(loadBitmap(toPath(path)))});
            progress.share = static_cast<double>(files.size()) / static_cast<double>(paths.size());
        }
        return files;
    };
    task.start(paths.size() == 1 ? tr("Reading %1").arg(nameOf(paths[0])) : tr("Reading %1 images").arg(paths.size()),
               work, then, [this](const QString& why) { emit level_.failed(tr("Images could not be read"), why); });
}

void LevelImages::show(const std::vector<Loaded>& files) {
    level_.act([&](Workbench& bench) {
        // A level is fitted as it opens, before the sizes of its images are known.
        Camera fitted = bench.camera;
        fitted.fit(bench.index().boundsInPlay());
        const bool refit = fitted == bench.camera && stamps_.isEmpty() && !bench.document.undoLabel();
        for (const Loaded& file : files) {
            stamps_[file.path] = file.stamp;
            const std::string path = file.path.toStdString();
            // The placeholder for a file that has gone keeps its size.
            const Bitmap placeholder{.size = bench.images().bitmap(path)->size, .failure = file.bitmap->failure};
            bench.images().setBitmap(path, placeholder.failure.empty() ? file.bitmap
                                                                       : std::make_shared<const Bitmap>(placeholder));
        }
        if (refit) bench.camera.fit(bench.index().bounds());
    });
}

void LevelImages::bringIn(const QStringList& files, std::function<void(Workbench&, const std::vector<Loaded>&)> edit) {
    read(adding_, files, [this, edit = std::move(edit)](const std::vector<Loaded>& loaded) {
        for (const Loaded& file : loaded) {
            if (file.bitmap->failure.empty()) continue;
            emit level_.failed(tr("“%1” could not be used").arg(nameOf(file.path)),
                               sentence(toQString(file.bitmap->failure)));
            return;
        }
        level_.act([&](Workbench& bench) {
            bench.chooseTool(toolTable().front().name);
            bench.images().setShown(true);
            edit(bench, loaded);
        });
        show(loaded);
    });
}

void LevelImages::add(const QStringList& files, Vec2 place, Key body) {
    bringIn(files, [place, body](Workbench& bench, const std::vector<Loaded>& loaded) {
        const SceneIndex::BodyEntry* owner = bench.index().find(body);
        bench.document.edit(Phrase("Add Image"), [&](Scene& scene, Selection& selection) {
            std::vector<Ref> added;
            Vec2 left = roundTo(place, 1) - Vec2{loaded.front().bitmap->size.x / 2, 0};
            for (const Loaded& file : loaded) {
                const Vec2 half{file.bitmap->size.x / 2, 0};
                added.push_back(addImage(scene, file.path.toStdString(), owner ? owner->bounds.center() : left + half));
                left += half * 2;
                if (!owner) continue;
                attachImage(scene, added.back().key, body);
                scene.images.update(added.back().key, [](scene::Image& image) { image.rotation = 0; });
            }
            selection = Selection(std::move(added));
        });
    });
}

void LevelImages::relink(Key image, const QString& file) {
    bringIn({file}, [image, path = file.toStdString()](Workbench& bench, const std::vector<Loaded>&) {
        bench.document.edit(Phrase("Relink Image"), [&](Scene& scene, Selection&) { relinkImage(scene, image, path); });
    });
}

Key LevelImages::bodyAt(QPointF screen) const {
    Workbench& bench = level_.bench();
    if (level_.running()) return Key::None;
    const std::vector<Key> bodies = bench.index().bodiesAt(bench.camera.toWorld({screen.x(), screen.y()}), 0);
    return bodies.empty() ? Key::None : bodies.front();
}

QString LevelImages::dropHint(const QList<QUrl>& files, QPointF at) const {
    const Dropped dropped(files);
    if (!dropped.levels.isEmpty()) return tr("Open %1").arg(nameOf(dropped.levels.front()));
    if (!dropped.imports.isEmpty()) return tr("Import %1").arg(nameOf(dropped.imports.front()));
    if (dropped.images.isEmpty()) return {};
    const Key body = bodyAt(at);
    return body == Key::None ? tr("Add as a backdrop")
                             : tr("Add as the art of %1").arg(toQString(level_.bench().document.scene().idOf(body)));
}

void LevelImages::drop(const QList<QUrl>& files, QPointF at) {
    const Dropped dropped(files);
    if (!dropped.levels.isEmpty()) {
        emit openRequested(dropped.levels);
        return;
    }
    const Vec2 place = level_.bench().camera.toWorld({at.x(), at.y()});
    if (!dropped.imports.isEmpty()) emit importRequested(dropped.imports, place);
    if (!dropped.images.isEmpty()) add(dropped.images, place, bodyAt(at));
}

} // namespace topple
