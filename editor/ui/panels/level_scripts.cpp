#include "level_scripts.h"

#include "behaviours.h"
#include "files.h"
#include "image_paths.h"
#include "open_level.h"
#include "qt_text.h"
#include "script_files.h"
#include "script_loader.h"
#include "text.h"

#include <QRegularExpression>

namespace topple {
namespace {

namespace fs = std::filesystem;

constexpr int autosaveMs = 5000;
constexpr std::uintmax_t maxEditedBytes = 500'000;

/// The name by which the engine knows it.
fs::path trueName(const fs::path& path) {
    std::error_code fault;
    const fs::path name = weakly_canonical(path, fault);
    return fault ? path : name;
}

/// Where the text waits while another program's has taken its place.
fs::path copyOfMine(fs::path script) {
    return script += ".mine";
}

} // namespace

LevelScripts::LevelScripts(OpenLevel& level) : QObject(&level), level_(level) {
    autosave_.setSingleShot(true);
    // A run is not started again for this, as the text may be half typed.
    connect(&autosave_, &QTimer::timeout, this, &LevelScripts::write);
    connect(&log_, &ConsoleModel::posted, this, [this] { log_.collect(running_); });
    refresh();
}

void LevelScripts::refresh() {
    Workbench& bench = level_.bench();
    const Scene& scene = bench.document.scene();
    if (std::exchange(running_, bench.playback.running()) != running_) {
        if (running_) {
            log_.clear();
            fault_ = {};
            emit changed();
        } else {
            log_.collect(true);
        }
    }
    const bool moved = std::exchange(sceneFile_, bench.document.path()) != bench.document.path();
    if (moved)
        bench.playback.setScripts(scriptLoader(bench.document.path(), log_.inlet()),
                                  scriptLoader(bench.document.path(), {}));
    const auto changes = scene.behaviours.changesSince(behaviours_);
    const bool renamed = std::ranges::any_of(
        changes, [](const auto& it) { return !it.before || !it.after || it.before->script != it.after->script; });
    behaviours_ = scene.behaviours;
    if (moved || renamed) listFiles();

    if (files_.empty() || bench.document.selection().size() != 1 || selection_ == bench.document.selection()) return;
    selection_ = bench.document.selection();
    Key key = selection_.begin()->key;
    if (const scene::Body* body = scene.bodies.find(key); body && !body->behaviours.empty()) key = body->behaviours[0];
    if (const scene::Behaviour* behaviour = scene.behaviours.find(key)) show(trueName(fileOf(behaviour->script)));
}

void LevelScripts::listFiles() {
    std::vector<File> old = std::exchange(files_, {});
    const auto add = [&](const fs::path& path, Key behaviour) {
        if (std::ranges::count(files_, path, &File::path) > 0) return;
        const auto known = std::ranges::find(old, path, &File::path);
        files_.push_back(known == old.end() ? File{path} : *known);
        files_.back().behaviour = behaviour;
        if (known == old.end() || !known->readable) read(files_.back());
    };
    for (const scene::Behaviour& behaviour : behaviours_) add(trueName(fileOf(behaviour.script)), behaviour.key);
    for (const scene::Behaviour& behaviour : behaviours_) {
        try {
            for (const ScriptFile& file : readScript(fileOf(behaviour.script), level_.bench().document.path()))
                add(trueName(file.path), Key::None);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): Play says what is wrong.
        }
    }
    // A half-typed import hides what a script imports, and the file that is being typed in must stay.
    for (const File& file : old)
        if (file.unsaved || (outdated_ && file.path == current_)) add(file.path, Key::None);

    QStringList paths;
    for (const File& file : files_) paths << fromPath(file.path);
    watch_.watch(paths);
    if (!shown()) {
        current_ = files_.empty() ? fs::path() : files_.front().path;
        emit textReplaced();
    }
    emit changed();
}

void LevelScripts::read(File& file) const {
    file = {.path = file.path, .behaviour = file.behaviour};
    std::error_code absent;
    if (!is_regular_file(file.path, absent)) {
        file.fault = file.path.empty() ? tr("This behaviour has no script yet.") : tr("This file is missing.");
    } else if (!sceneFile_->empty() && !isInLevelFolder(file.path)) {
        file.fault = tr("This file is outside the level’s folder, so it will not run.");
    } else if (file_size(file.path, absent) > maxEditedBytes) {
        file.version = FileVersion(file.path);
        file.fault = tr("This file is too large to edit here.");
    } else {
        try {
            file.version = FileVersion(file.path);
            const std::string bytes = readFile(file.path);
            file.text = toQString(bytes);
            file.readable = findBadUtf8(bytes) == std::string::npos;
            if (!file.readable) file.fault = tr("This file is not UTF-8, so it cannot be edited here.");
        } catch (const Error& error) {
            file.fault = sentence(toQString(error.what()));
        }
    }
}

void LevelScripts::checkDisk() {
    bool rewritten = false;
    for (File& file : files_) {
        std::error_code absent;
        const bool appeared = file.version.path().empty() && is_regular_file(file.path, absent);
        const auto change = file.version.update();
        if (change == FileVersion::Change::None && !appeared) continue;
        level_.problems()->recheck();
        if (file.unsaved) {
            file.conflicted = change == FileVersion::Change::Rewritten;
        } else {
            read(file);
            if (file.path == current_) emit textReplaced();
        }
        rewritten = rewritten || change == FileVersion::Change::Rewritten;
    }
    listFiles();
    if (rewritten) reload();
}

void LevelScripts::reload() {
    outdated_ = false;
    fault_ = {};
    level_.act([this](Workbench& bench) {
        // Starting again would lose what has been built in the sandbox.
        const auto isEdit = [](const Stamped& it) { return std::holds_alternative<input::Edit>(it.input); };
        if (!bench.playback.running() || std::ranges::any_of(bench.playback.log(), isEdit)) return;
        const bool paused = bench.playback.state() == Playback::State::Paused;
        bench.interrupt();
        bench.playback.stop();
        bench.keepUp();
        refresh();
        bench.playback.play(bench.document.scene());
        if (paused) bench.playback.pause();
    });
    emit changed();
}

bool LevelScripts::showFailure() {
    log_.collect(true);
    if (log_.lines().empty() || log_.lines().back().tone != ScriptLine::Tone::Failure) return false;
    fault_ = log_.lines().back();
    fault_.file = trueName(fault_.file);
    emit panelWanted();
    show(fault_.file);
    emit changed();
    return true;
}

const LevelScripts::File* LevelScripts::shown() const {
    return current() < 0 ? nullptr : &files_[static_cast<std::size_t>(current())];
}

int LevelScripts::current() const {
    const auto found = std::ranges::find(files_, current_, &File::path);
    return found == files_.end() ? -1 : static_cast<int>(found - files_.begin());
}

bool LevelScripts::isInLevelFolder(const fs::path& path) const {
    return !sceneFile_->empty() && liesIn(path, fs::absolute(*sceneFile_).parent_path());
}

QStringList LevelScripts::names() const {
    QStringList names;
    for (const File& file : files_) {
        const scene::Behaviour* behaviour = behaviours_.find(file.behaviour);
        const QString name = file.path.empty() && behaviour ? toQString(behaviour->id) : fromPath(file.path.filename());
        names << (file.unsaved ? name + " •" : name);
    }
    return names;
}

QString LevelScripts::notice() const {
    if (!shown()) return {};
    if (conflicted()) return tr("Another program has changed this file.");
    if (sceneFile_->empty()) return tr("Save the level to get scripts of your own to edit.");
    return shown()->fault;
}

bool LevelScripts::editable() const {
    return shown() && shown()->readable && isInLevelFolder(current_);
}

bool LevelScripts::creatable() const {
    std::error_code absent;
    return shown() && !shown()->unsaved && shown()->behaviour != Key::None && !sceneFile_->empty() &&
           !exists(current_, absent);
}

int LevelScripts::faultLine() const {
    return fault_.file == current_ ? fault_.line : 0;
}

void LevelScripts::open(int index) {
    if (index >= 0 && index < std::ssize(files_)) show(files_[static_cast<std::size_t>(index)].path);
}

void LevelScripts::show(const fs::path& path) {
    if (path == current_) return;
    if (std::ranges::count(files_, path, &File::path) == 0) {
        if (!isInLevelFolder(path)) return;
        read(files_.emplace_back(File{path}));
    }
    current_ = path;
    emit textReplaced();
    emit changed();
}

void LevelScripts::setText(const QString& text) {
    if (!editable() || text == shown()->text) return;
    shown()->text = text;
    fault_ = {};
    shown()->unsaved = true;
    if (!autosave_.isActive()) autosave_.start(autosaveMs);
    emit changed();
}

void LevelScripts::write() {
    if (std::ranges::none_of(files_, &File::unsaved)) return;
    for (File& file : files_) {
        if (!file.unsaved) continue;
        file.conflicted = file.conflicted || file.version.update() == FileVersion::Change::Rewritten;
        try {
            writeFileAtomically(file.conflicted ? copyOfMine(file.path) : file.path, file.text.toStdString());
            if (file.conflicted) continue;
            file.version = FileVersion(file.path);
            file.unsaved = false;
            file.fault.clear();
            outdated_ = true;
        } catch (const Error& error) {
            file.fault = tr("Not saved: %1").arg(toQString(error.what()));
        }
    }
    listFiles();
}

bool LevelScripts::save() {
    write();
    if (outdated_) reload();
    return std::ranges::none_of(files_, &File::unsaved);
}

void LevelScripts::resolveConflict(bool keepMine) {
    if (!conflicted()) return;
    shown()->conflicted = false;
    const fs::path copy = copyOfMine(current_);
    if (keepMine) {
        save();
    } else {
        read(*shown());
        emit textReplaced();
    }
    if (std::error_code absent; !shown() || !shown()->unsaved) fs::remove(copy, absent);
    emit changed();
}

void LevelScripts::create() {
    if (!creatable()) return;
    const scene::Behaviour behaviour = *behaviours_.find(shown()->behaviour);
    level_.act([&](Workbench& bench) {
        const std::string name = current_.empty() ? behaviour.id : toText(current_.stem());
        const std::string script = writeNewScript(name, bench.document.path());
        bench.document.edit(Phrase("Create Script"), [&](Scene& scene, Selection&) {
            scene.behaviours.update(behaviour.key, [&](scene::Behaviour& record) { record.script = script; });
        });
        current_ = trueName(fileOf(script));
    });
    checkDisk();
    level_.problems()->recheck();
    emit textReplaced();
}

void LevelScripts::goTo(int row) {
    if (row < 0 || row >= log_.rowCount()) return;
    const ScriptLine line = log_.lines()[static_cast<std::size_t>(row)];
    show(trueName(line.file));
    if (current_ == trueName(line.file)) emit lineWanted(std::max(line.line, 1));
}

QString LevelScripts::lineBreakAfter(const QString& before) {
    static const QRegularExpression indent("^[ \\t]*");
    static const QRegularExpression opening("[{[(]\\s*$");
    const QString line = before.mid(before.lastIndexOf('\n') + 1);
    return '\n' + indent.match(line).captured() + (line.contains(opening) ? "    " : "");
}

} // namespace topple
