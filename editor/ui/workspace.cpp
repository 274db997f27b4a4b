#include "workspace.h"

#include "dock.h"
#include "level_scripts.h"
#include "level_tab.h"
#include "preferences.h"
#include "qt_text.h"
#include "script_files.h"
#include "task.h"

#include <topple/scene_file.h>

namespace topple {
namespace {

constexpr std::size_t maxWarningsShown = 8;

/// Below these, reading and writing take too few milliseconds to be worth a thread.
constexpr qint64 bigFileBytes = 200'000;
constexpr std::size_t bigLevelBodies = 2000;

/// Starts a request in the folder of `like`, with its name but another ending.
FileChooser::Request writeRequest(const std::filesystem::path& like, const QString& suffix) {
    const QFileInfo file(fromPath(like));
    return {.suffixes = {suffix},
            .saving = true,
            .folder = like.empty() ? QString() : file.absolutePath(),
            .name = (like.empty() ? Workspace::tr("level") : file.completeBaseName()) + '.' + suffix};
}

/// As Task::start if the work is `big`, and otherwise at once.
template <class Work, class Done>
void perform(Task& task, bool big, const QString& label, const Work& work, const Done& done,
             const Task::Failed& failed) {
    if (big) return task.start(label, [work = work](Task::Progress&) mutable { return work(); }, done, failed);
    std::optional<std::invoke_result_t<Work&>> result;
    try {
        result.emplace(Work(work)());
    } catch (const Error& error) {
        return failed(toQString(error.what()));
    }
    done(std::move(*result));
}

QString listWarnings(const std::vector<std::string>& warnings) {
    QStringList lines{Workspace::tr("What is listed here will be left out if you save the level.")};
    for (std::size_t i = 0; i < std::min(warnings.size(), maxWarningsShown); ++i) lines << toQString(warnings[i]);
    if (warnings.size() > maxWarningsShown)
        lines << Workspace::tr("And %1 more.").arg(warnings.size() - maxWarningsShown);
    return lines.join("\n\n");
}

} // namespace

Workspace::Workspace(const QString& recoveryFolder, const QString& settingsFile)
    : preferences_(new Preferences(settingsFile, this)),
      dock_(new Dock(*preferences_, this)),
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
        if (!loaded.warnings.empty())
            prompt_.tell(tr("Parts of “%1” were not understood").arg(file.fileName()), listWarnings(loaded.warnings));
        if (after) after();
    };
    const auto failed = [this, file, after](const QString& reason) {
        prompt_.tell(tr("“%1” could not be opened").arg(file.fileName()), reason);
        if (after) after();
    };
    perform(*opening_, file.size() > bigFileBytes, tr("Opening %1").arg(file.fileName()), work, done, failed);
}

void Workspace::open(const QString& path, const Then& after) {
    if (LevelTab* tab = tabHolding(path)) {
        select(tab);
        if (after) after();
        return;
    }
    const auto use = [this](Document document) {
        preferences_->addRecentFile(fromPath(document.path()));
        show(std::move(document));
    };
    read(path, use, after);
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
void Workspace::write(const QString& path, Writer writer, const Then& then) {
    level()->act(&Workbench::interrupt);
    const auto work = [copy = tab_->document(), writer, path]() mutable {
        if (writer == &Document::save && toPath(path) != copy.path()) {
            copy.edit(Phrase("Copy Scripts"),
                      [&](Scene& scene, Selection&) { takeScriptsAlong(scene, copy.path(), toPath(path)); });
        }
        (copy.*writer)(toPath(path));
        return std::move(copy);
    };
    const auto done = [this, tab = tab_, before = tab_->document().scene(), path, writer, then](Document written) {
        if (toPath(path) == written.path()) tab->watch().watch(written.path());
        // The user is kept out meanwhile, but other work may have ended in an edit.
        if (before != tab->document().scene()) return write(path, writer, then);
        tab->level()->act([&](Workbench& bench) { bench.document = std::move(written); });
        then();
    };
    const QString name = QFileInfo(path).fileName();
    perform(*saving_, tab_->document().scene().bodies.size() > bigLevelBodies, tr("Writing %1").arg(name), work, done,
            [this, name](const QString& reason) { prompt_.tell(tr("“%1” could not be written").arg(name), reason); });
}

void Workspace::saveTo(const QString& path, const Then& then) {
    write(path, &Document::save, [this, path, then] {
        preferences_->addRecentFile(path);
        emit noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
        if (then) then();
    });
}

void Workspace::save(const Then& then) {
    if (tab_->watch().check()) return;
    const std::filesystem::path& path = tab_->document().path();
    const QFileInfo folder(fromPath(path.parent_path()));
    const bool readOnly = folder.exists() && !folder.isWritable(); // As with the installed samples.
    path.empty() || readOnly ? saveAs(then) : saveTo(fromPath(path), then);
}

void Workspace::saveAs(const Then& then) {
    FileChooser::Request request = writeRequest(tab_->document().path(), "topple");
    request.title = tr("Save the level");
    request.verb = tr("Save");
    request.then = [this, then](const QString& path) { saveTo(path, then); };
    files_.choose(std::move(request));
}

void Workspace::exportTo(const QString& path) {
    const auto proceed = [this, path] {
        write(path, &Document::exportTo,
              [this, path] { emit noticed(tr("Exported %1").arg(QDir::toNativeSeparators(path))); });
    };
    level()->act(&Workbench::interrupt);
    const std::string refusal = whyUnplayable(tab_->document().scene());
    if (refusal.empty()) return proceed();
    prompt_.ask(tr("A game could not load this level"), sentence(toQString(refusal)),
                {{tr("Export Anyway"), proceed}, {tr("Cancel")}});
}

void Workspace::exportAgain() {
    const std::filesystem::path& path = tab_->document().exportPath();
    path.empty() ? exportAs() : exportTo(fromPath(path));
}

void Workspace::exportAs() {
    const Document& document = tab_->document();
    FileChooser::Request request =
        writeRequest(document.exportPath().empty() ? document.path() : document.exportPath(), "topplebin");
    request.title = tr("Export for a game");
    request.verb = tr("Export");
    request.then = [this](const QString& path) { exportTo(path); };
    files_.choose(std::move(request));
}

} // namespace topple
