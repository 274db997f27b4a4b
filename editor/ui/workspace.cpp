#include "workspace.h"

#include "dock.h"
#include "preferences.h"
#include "qt_text.h"

#include <topple/scene_file.h>

namespace topple {
namespace {

constexpr std::size_t maxWarningsShown = 8;

/// Starts a request in the folder of `like`, with its name but another ending.
FileChooser::Request writeRequest(const std::filesystem::path& like, const QString& suffix) {
    const QFileInfo file(fromPath(like));
    return {.suffixes = {suffix},
            .saving = true,
            .folder = like.empty() ? QString() : file.absolutePath(),
            .name = (like.empty() ? Workspace::tr("level") : file.completeBaseName()) + '.' + suffix};
}

} // namespace

Workspace::Workspace(const QString& recoveryFolder, const QString& settingsFile)
    : preferences_(new Preferences(settingsFile, this)),
      dock_(new Dock(*preferences_, this)),
      recoveryFolder_(toPath(recoveryFolder)) {
    guardWork();
    for (CommandSpec& spec : commandTable()) commands_.push_back(new Command(std::move(spec), *this));
    show(Document());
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

void Workspace::show(Document document) {
    if (level_) {
        level_->bench().playback.stop();
        level_->deleteLater();
    }
    level_ = new OpenLevel(std::move(document), this);
    watch_.watch(level_->bench().document.path());
    const auto followLevel = [this] {
        for (Command* command : commands_) command->refresh(level_->bench());
        dock_->refresh(*level_);
        if (!finished_) autosave_.follow(level_->bench().document);
    };
    connect(level_, &OpenLevel::changed, this, followLevel);
    connect(dock_, &Dock::changed, level_, followLevel);
    connect(level_->problems(), &ProblemList::changed, this, followLevel);
    connect(level_->images(), &LevelImages::openRequested, this,
            [this](const QString& path) { afterSecuringWork([this, path] { open(path); }); });
    connect(level_, &OpenLevel::failed, &prompt_, &Prompt::tell);
    followLevel();
    emit levelChanged();
}

void Workspace::open(const QString& path) {
    const QFileInfo file(path);
    std::vector<std::string> warnings;
    try {
        const std::filesystem::path absolute = toPath(file.absoluteFilePath());
        show(Document(loadScene(absolute, &warnings), absolute));
    } catch (const Error& error) {
        return prompt_.tell(tr("“%1” could not be opened").arg(file.fileName()), toQString(error.what()));
    }
    if (warnings.empty()) return;
    QStringList lines{tr("What is listed here will be left out if you save the level.")};
    for (std::size_t i = 0; i < std::min(warnings.size(), maxWarningsShown); ++i) lines << toQString(warnings[i]);
    if (warnings.size() > maxWarningsShown) lines << tr("And %1 more.").arg(warnings.size() - maxWarningsShown);
    prompt_.tell(tr("Parts of “%1” were not understood").arg(file.fileName()), lines.join("\n\n"));
}

void Workspace::afterSecuringWork(const Then& then) {
    level_->act(&Workbench::interrupt);
    if (!level_->modified()) return then();
    prompt_.ask(tr("Save changes to “%1”?").arg(level_->name()), tr("If you don’t save them, they will be lost."),
                {{tr("Don’t Save"), then}, {tr("Cancel")}, {tr("Save"), [this, then] { save(then); }}});
}

void Workspace::newLevel() {
    afterSecuringWork([this] { show(Document()); });
}

void Workspace::chooseAndOpen() {
    afterSecuringWork([this] {
        files_.choose({.title = tr("Open a level"),
                       .verb = tr("Open"),
                       .suffixes = {"topple", "topplebin"},
                       .folder = fromPath(level_->bench().document.path().parent_path()),
                       .then = [this](const QString& path) { open(path); }});
    });
}

void Workspace::quit() {
    afterSecuringWork([this] {
        finished_ = true;
        autosave_.discard();
        emit finished();
    });
}

bool Workspace::mayClose() {
    if (finished_ || !level_->modified()) return true;
    if (!prompt_.isOpen()) quit();
    return false;
}

bool Workspace::write(const QString& path, void (Document::*writer)(const std::filesystem::path&)) {
    bool written = false;
    level_->act([&](Workbench& bench) {
        bench.interrupt();
        try {
            (bench.document.*writer)(toPath(path));
            written = true;
            if (toPath(path) == bench.document.path()) watch_.watch(bench.document.path());
        } catch (const Error& error) {
            prompt_.tell(tr("“%1” could not be written").arg(QFileInfo(path).fileName()), toQString(error.what()));
        }
    });
    return written;
}

void Workspace::saveTo(const QString& path, const Then& then) {
    if (!write(path, &Document::save)) return;
    emit noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    if (then) then();
}

void Workspace::save(const Then& then) {
    if (watch_.check()) return;
    const std::filesystem::path& path = level_->bench().document.path();
    path.empty() ? saveAs(then) : saveTo(fromPath(path), then);
}

void Workspace::saveAs(const Then& then) {
    FileChooser::Request request = writeRequest(level_->bench().document.path(), "topple");
    request.title = tr("Save the level");
    request.verb = tr("Save");
    request.then = [this, then](const QString& path) { saveTo(path, then); };
    files_.choose(std::move(request));
}

void Workspace::exportTo(const QString& path) {
    const auto proceed = [this, path] {
        if (write(path, &Document::exportTo)) emit noticed(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
    };
    level_->act(&Workbench::interrupt);
    const std::string refusal = whyUnplayable(level_->bench().document.scene());
    if (refusal.empty()) return proceed();
    prompt_.ask(tr("A game could not load this level"), sentence(toQString(refusal)),
                {{tr("Export Anyway"), proceed}, {tr("Cancel")}});
}

void Workspace::exportAgain() {
    const std::filesystem::path& path = level_->bench().document.exportPath();
    path.empty() ? exportAs() : exportTo(fromPath(path));
}

void Workspace::exportAs() {
    const Document& document = level_->bench().document;
    FileChooser::Request request =
        writeRequest(document.exportPath().empty() ? document.path() : document.exportPath(), "topplebin");
    request.title = tr("Export for a game");
    request.verb = tr("Export");
    request.then = [this](const QString& path) { exportTo(path); };
    files_.choose(std::move(request));
}

} // namespace topple
