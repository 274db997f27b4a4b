#include "workspace.h"

#include "dock.h"
#include "exporter.h"
#include "importer.h"
#include "level_scripts.h"
#include "level_tab.h"
#include "preferences.h"
#include "qt_text.h"
#include "script_files.h"
#include "task.h"

#include <topple/scene_file.h>

namespace topple {
namespace {

/// Below this, reading takes too few milliseconds to be worth a thread.
constexpr qint64 bigFileBytes = 200'000;

} // namespace

Workspace::Workspace(const QString& recoveryFolder, const QString& settingsFile)
    : preferences_(new Preferences(settingsFile, this)),
      dock_(new Dock(*preferences_, this)),
      exporter_(new Exporter(*this)),
      opening_(new Task(this)),
      saving_(new Task(this)),
      recoveryFolder_(toPath(recoveryFolder)) {
    for (CommandSpec& spec : commandTable()) commands_.push_back(new Command(std::move(spec), *this));
    connect(dock_, &Dock::changed, this, &Workspace::refresh);
    connect(preferences_, &Preferences::themeChanged, this, &Workspace::refresh);
    show(Document());
    connect(this, &Workspace::commandStarting, this, [this] { level()->scripts()->save(); });
    for (Command* command : commands_) command->recall();
}

QVariantList Workspace::commandsIn(const QString& prefix) const {
    QVariantList found;
    for (Command* command : commands_)
        if (command->name().startsWith(prefix)) found << QVariant::fromValue(command);
    return found;
}

Command* Workspace::command(const QString& name) const {
    const auto found = std::ranges::find(commands_, name, &Command::name);
    return found == commands_.end() ? nullptr : *found;
}

void Workspace::refresh() {
    for (Command* command : commands_) command->refresh(level()->bench());
    dock_->refresh(*level());
    exporter_->refresh();
}

bool Workspace::inDialog() const {
    return prompt_.isOpen() || files_.isOpen() || saving_->busy();
}

void Workspace::read(const QString& path, const std::function<void(Document)>& use, const Then& after) {
    struct Loaded {
        Document document;
        std::vector<std::string> warnings;
    };
    const QFileInfo file(path);
    const auto work = [absolute = toPath(file.absoluteFilePath())] {
        std::vector<std::string> warnings;
        Document document(loadScene(absolute, &warnings), absolute);
        return Loaded{std::move(document), std::move(warnings)};
    };
    const auto done = [this, file, use, after](Loaded loaded) {
        use(std::move(loaded.document));
        if (!loaded.warnings.empty()) {
            prompt_.tell(tr("Parts of “%1” were not understood").arg(file.fileName()),
                         tr("What is listed here will be left out if you save the level.") + "\n\n" +
                             Prompt::listed(loaded.warnings));
        }
        if (after) after();
    };
    const auto failed = [this, file, after](const QString& reason) {
        prompt_.tell(tr("“%1” could not be opened").arg(file.fileName()), reason);
        if (after) after();
    };
    opening_->perform(file.size() > bigFileBytes, tr("Opening %1").arg(file.fileName()), work, done, failed);
}

void Workspace::open(const QString& path, const Then& after) {
    if (LevelTab* tab = tabHolding(path)) {
        select(tab);
        if (after) after();
        return;
    }
    if (looksImportable(path) && !inDialog()) {
        show(Document(), QFileInfo(path).completeBaseName());
        return importFiles(*this, {path}, {}, after);
    }
    const auto use = [this](Document document) {
        preferences_->addRecentFile(fromPath(document.path()));
        show(std::move(document));
    };
    read(path, use, after);
}

void Workspace::openAll(QStringList paths) {
    if (paths.isEmpty()) return;
    const QString first = paths.takeFirst();
    open(first, [this, paths] { openAll(paths); });
}

void Workspace::openCopy(const QString& path) {
    read(path, [this, path](const Document& document) {
        show(Document(document.scene()), tr("Copy of %1").arg(QFileInfo(path).completeBaseName()));
    });
}

void Workspace::chooseAndOpen() {
    level()->act(&Workbench::interrupt);
    files_.choose({.title = tr("Open a level"),
                   .verb = tr("Open"),
                   .suffixes = {"topple", "topplebin"},
                   .folder = fromPath(tab_->document().path().parent_path()),
                   .then = [this](const QString& path) { open(path); }});
}

// A copy of the document is written, and then takes the original's place.
void Workspace::saveTo(const QString& path, const Then& then) {
    level()->act(&Workbench::interrupt);
    const auto work = [copy = tab_->document(), path]() mutable {
        if (toPath(path) != copy.path()) {
            Scene moved = copy.scene();
            takeScriptsAlong(moved, copy.path(), toPath(path));
            copy.followScripts(moved);
        }
        // Or exporting the new level would replace the old one's export.
        if (!copy.path().empty() && toPath(path) != copy.path()) copy.remember(withoutExportPaths(copy.scene()));
        copy.save(toPath(path));
        return std::move(copy);
    };
    const auto done = [this, tab = tab_, before = tab_->document().scene(), path, then](Document written) {
        tab->watch().watch(written.path());
        // The user is kept out meanwhile, but other work may have ended in an edit.
        if (before != tab->document().scene()) return saveTo(path, then);
        tab->level()->act([&](Workbench& bench) { bench.document = std::move(written); });
        preferences_->addRecentFile(path);
        const bool whole = tab->level()->scripts()->save();
        if (!whole) dock_->show("script");
        emit noticed(
            (whole ? tr("Saved %1") : tr("Saved %1, but not all of its scripts")).arg(QDir::toNativeSeparators(path)));
        if (then) then();
    };
    const QString name = QFileInfo(path).fileName();
    saving_->perform(
        isBig(tab_->document().scene()), tr("Writing %1").arg(name), work, done,
        [this, name](const QString& reason) { prompt_.tell(tr("“%1” could not be written").arg(name), reason); });
}

void Workspace::save(const Then& then) {
    tab_->watch().check();
    if (tab_->watch().conflicted()) return offerReload(*tab_);
    const std::filesystem::path& path = tab_->document().path();
    if (path.empty()) return saveAs(then);
    const QFileInfo folder(fromPath(path.parent_path()));
    if (!folder.exists() || folder.isWritable()) return saveTo(fromPath(path), then);
    // The installed samples are in such a folder.
    prompt_.ask(tr("“%1” could not be written").arg(tab_->name()),
                tr("The folder %1 is read-only.").arg(QDir::toNativeSeparators(folder.filePath())),
                {{tr("Cancel")}, {tr("Save As…"), [this, then] { saveAs(then); }}});
}

void Workspace::saveAs(const Then& then) {
    auto request = FileChooser::Request::writing(tab_->document().path(), "topple");
    if (tab_->document().path().empty() && !tab_->name().startsWith(tr("Untitled")))
        request.name = tab_->name() + ".topple";
    request.title = tr("Save the level");
    request.verb = tr("Save");
    request.then = [this, then](const QString& path) { saveTo(path, then); };
    files_.choose(std::move(request));
}

} // namespace topple
