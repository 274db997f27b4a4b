#include "importer.h"

#include "merging.h"
#include "qt_text.h"
#include "records.h"
#include "transform.h"
#include "workspace.h"

#include <QPointer>

namespace topple {
namespace {

const QStringList drawingSuffixes{"svg", "tmx", "tmj", "json"};

struct FileRead {
    scene::Import settings;
    Imported imported;
};

FileRead read(const Scene& level, const std::filesystem::path& levelFile, const std::filesystem::path& file) {
    const std::optional<scene::ImportType> type = importTypeOf(file);
    if (!type) throw Error("it is a Topple level; open it, and copy what you want from it");
    FileRead reading{importSettingsFor(level, file, *type)};
    reading.imported = readImport(reading.settings, artFolderFor(reading.settings, levelFile));
    return reading;
}

/// Returns the notices.
std::vector<std::string> bringIn(Workbench& bench, const FileRead& reading, std::optional<Vec2> place) {
    const bool again = bench.document.scene().imports.find(reading.settings.key) != nullptr;
    if (again || (bench.document.scene().bodies.empty() && bench.document.scene().images.empty())) place.reset();
    std::vector<std::string> notices;
    writeAll(reading.imported.art);
    bench.playback.stop();
    bench.document.edit(again ? Phrase("Import Again") : Phrase("Import"), [&](Scene& scene, Selection& selection) {
        const Merged merged = mergeImport(scene, reading.settings, reading.imported);
        for (const Notice& notice : merged.notices) notices.push_back(notice.message(scene));
        if (again) {
            selection = existingIn(scene, selection);
            return;
        }
        selection = outermostOf(scene, merged.parts);
        Aabb extent;
        for (const scene::Body& body : reading.imported.scene.bodies)
            for (const scene::Shape& shape : body.shapes)
                extent.include(Figure::of(shape).bounds(Transform::pose(body.position, body.rotation)));
        if (place && !extent.empty())
            transform(scene, {merged.parts}, Motion::shift(roundTo(*place - extent.center(), 1)));
    });
    if (!again && !place) bench.fitView();
    return notices;
}

} // namespace

bool looksImportable(const QString& path) {
    if (!drawingSuffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) return false;
    QFile file(path);
    return !(QFileInfo(path).isFile() && file.open(QFile::ReadOnly) && file.read(4096).contains("\"topple-scene\""));
}

void chooseAndImport(Workspace& workspace) {
    workspace.files()->choose({.title = Workspace::tr("Import SVG, Tiled, RUBE, PhysicsEditor or a sprite"),
                               .verb = Workspace::tr("Import"),
                               .suffixes = drawingSuffixes + QStringList{"png", "jpg", "jpeg"},
                               .folder = fromPath(workspace.level()->bench().document.path().parent_path()),
                               .then = [&workspace](const QString& path) {
                                   if (workspace.welcoming()) workspace.newLevel();
                                   importFiles(workspace, {path});
                               }});
}

void importFiles(Workspace& workspace, QStringList paths, std::optional<Vec2> place,
                 const std::function<void()>& after) {
    if (paths.isEmpty()) return after ? after() : void();
    const QFileInfo file(paths.takeFirst());
    const QPointer<OpenLevel> level = workspace.level();
    const auto goOn = [&workspace, level, paths, place, after] {
        importFiles(workspace, level == workspace.level() ? paths : QStringList(), place, after);
    };
    const auto done = [&workspace, level, file, place, goOn](const FileRead& reading) {
        if (!level) return goOn();
        std::vector<std::string> notices;
        level->act([&](Workbench& bench) {
            bench.interrupt();
            notices = bringIn(bench, reading, place);
            emit workspace.noticed(Workspace::tr("Imported %1").arg(file.fileName()));
        });
        if (!notices.empty())
            workspace.prompt()->tell(Workspace::tr("Notes on “%1”").arg(file.fileName()), Prompt::listed(notices));
        goOn();
    };
    const Document& document = level->bench().document;
    workspace.opening()->start(
        Workspace::tr("Importing %1").arg(file.fileName()),
        [scene = document.scene(), home = document.path(), path = toPath(file.absoluteFilePath())](Task::Progress&) {
            return read(scene, home, path);
        },
        done,
        [&workspace, file, goOn](const QString& reason) {
            workspace.prompt()->tell(Workspace::tr("“%1” could not be imported").arg(file.fileName()),
                                     sentence(reason));
            goOn();
        });
}

void importAgain(Workspace& workspace) {
    const Document& document = workspace.level()->bench().document;
    const bool chosen = std::ranges::count(document.selection(), Kind::Import, &Ref::kind) > 0;
    QStringList paths;
    for (const scene::Import& import : document.scene().imports)
        if (!chosen || document.selection().contains({Kind::Import, import.key})) paths << toQString(import.path);
    importFiles(workspace, paths);
}

} // namespace topple
