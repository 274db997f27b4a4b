#include "exporter.h"

#include "dock.h"
#include "field_text.h"
#include "files.h"
#include "image_paths.h"
#include "qt_text.h"
#include "record_names.h"
#include "workspace.h"

#include <QFileInfo>

namespace topple {
namespace {

constexpr int pauseMs = 250;

QString fileName(const scene::Export& settings) {
    return QFileInfo(toQString(settings.path)).fileName();
}

} // namespace

Exporter::Exporter(Workspace& workspace) : RowModel(ProblemRow::staticMetaObject), workspace_(workspace) {
    setParent(&workspace);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &Exporter::check);
    connect(&workspace, &Workspace::levelChanged, this, &Exporter::followLevel);
}

const Scene& Exporter::level() const {
    return workspace_.level()->bench().document.scene();
}

void Exporter::followLevel() {
    known_.clear();
    list({});
    settings_ = level().exports.empty() ? scene::Export() : level().exports[level().exports.size() - 1];
    recheck();
}

void Exporter::refresh() {
    if (!remembered_.sameAs(level().exports)) {
        remembered_ = level().exports;
        settings_.path = exportSettingsFor(level(), settings_.type).path;
        emit changed();
    }
    if (workspace_.dock()->shown() != "export" || workspace_.level()->bench().document.inGesture()) return;
    if (std::exchange(seen_, level()) == level()) return;
    checking_.cancel();
    pause_.start(report_.notices.empty() ? 0 : pauseMs);
    emit changed();
}

void Exporter::recheck() {
    seen_.reset();
    refresh();
    emit changed();
}

void Exporter::check() {
    scene::Export settings = settings_;
    if (settings.path.empty())
        settings.path = QDir::current().filePath("level" + toQString(formatOf(settings.type).ending)).toStdString();
    checking_.start(
        {}, [scene = level(), settings](Task::Progress&) { return Report{scene, planExport(scene, settings).notices}; },
        [this](Report report) { list(std::move(report)); },
        [this](const QString& reason) { list({level(), {{{}, reason.toStdString()}}, true}); });
}

void Exporter::list(Report report) {
    const auto same = [](const Notice& a, const Notice& b) { return a.subject == b.subject && a.text == b.text; };
    // A reset would lose the place of someone who is working down a long list.
    const bool differs = !std::ranges::equal(report.notices, report_.notices, same);
    if (differs) beginResetModel();
    report_ = std::move(report);
    if (differs) endResetModel();
    emit changed();
}

QStringList Exporter::formats() {
    QStringList titles;
    for (const ExportFormat& format : exportFormats()) titles << translated(format.title);
    return titles;
}

int Exporter::format() const {
    return static_cast<int>(&formatOf(settings_.type) - exportFormats().data());
}

QString Exporter::file() const {
    return QDir::toNativeSeparators(toQString(settings_.path));
}

void Exporter::chooseFormat(int index) {
    if (index < 0 || index >= std::ssize(exportFormats())) return;
    settings_ = exportSettingsFor(level(), exportFormats()[static_cast<std::size_t>(index)].type);
    list({});
    recheck();
}

void Exporter::setPixelsPerMetre(const QString& text) {
    const double number = typedNumber(text);
    const std::string fault =
        !std::isnan(number) ? scene::findField(settings_, "pixelsPerMetre")->check(number) : "must be a number";
    if (!fault.empty()) return workspace_.prompt()->tell(tr("Pixels a metre"), sentence(toQString(fault)));
    settings_.pixelsPerMetre = number;
    recheck();
}

void Exporter::setCopyImages(bool copy) {
    settings_.copyImages = copy;
    recheck();
}

void Exporter::activate(int row) {
    if (row < 0 || row >= rowCount()) return;
    const Ref subject = report_.notices[static_cast<std::size_t>(row)].subject;
    workspace_.level()->act([subject](Workbench& bench) { bench.reveal(subject); });
}

QVariant Exporter::data(const QModelIndex& index, int role) const {
    const Notice& notice = report_.notices.at(static_cast<std::size_t>(index.row()));
    const QString label = notice.subject.kind == Kind::Space ? tr("The level") : toQString(notice.name(report_.scene));
    const ProblemRow row{report_.refused, label, kindName(notice.subject.kind, false),
                         sentence(toQString(notice.text))};
    return read(&row, role);
}

void Exporter::show() {
    workspace_.dock()->show("export");
    emit focusWanted();
}

void Exporter::exportAs() {
    const ExportFormat& format = formatOf(settings_.type);
    const std::filesystem::path& home = workspace_.level()->bench().document.path();
    auto request = FileChooser::Request::writing(settings_.path.empty() ? home : toPath(toQString(settings_.path)),
                                                 toQString(format.ending.substr(1)));
    request.title = tr("Export: %1").arg(translated(format.title));
    request.verb = tr("Export");
    request.then = [this, settings = settings_](const QString& path) mutable {
        settings.path = path.toStdString();
        perform(settings);
    };
    workspace_.files()->choose(std::move(request));
}

void Exporter::exportAsListed(bool elsewhere) {
    for (const Notice& notice : report_.notices) known_.emplace(settings_.type, notice.message(report_.scene));
    elsewhere ? exportAs() : exportNow();
}

void Exporter::exportNow() {
    // The path may have come from somebody else's level, and is not to be trusted with any other kind of file.
    endingOf(fileOf(settings_.path)) == formatOf(settings_.type).ending ? perform(settings_) : exportAs();
}

void Exporter::exportAgain() {
    const auto& exports = level().exports;
    if (workspace_.dock()->shown() != "export" && !exports.empty()) settings_ = exports[exports.size() - 1];
    exportNow();
}

void Exporter::perform(const scene::Export& settings) {
    workspace_.level()->act(&Workbench::interrupt);
    workspace_.saving()->perform(
        isBig(level()), tr("Preparing %1").arg(fileName(settings)),
        [scene = level(), settings] { return std::make_shared<const ExportPlan>(planExport(scene, settings)); },
        [this, settings](const std::shared_ptr<const ExportPlan>& plan) { confirm(settings, plan); },
        [this](const QString& reason) {
            workspace_.prompt()->tell(tr("The level cannot be exported"), sentence(reason));
        });
}

void Exporter::confirm(const scene::Export& settings, const std::shared_ptr<const ExportPlan>& plan) {
    std::vector<std::string> news;
    for (const Notice& notice : plan->notices)
        if (std::string text = notice.message(level()); !known_.contains({settings.type, text}))
            news.push_back(std::move(text));
    if (news.empty()) return write(settings, plan);
    const auto review = [this, settings] {
        settings_ = settings;
        recheck();
        show();
    };
    const auto proceed = [this, settings, plan, news] {
        for (const std::string& text : news) known_.emplace(settings.type, text);
        write(settings, plan);
    };
    workspace_.prompt()->ask(tr("Not all of the level will carry over"), Prompt::listed(news),
                             {{tr("Review"), review}, {tr("Export"), proceed}});
}

void Exporter::write(const scene::Export& settings, const std::shared_ptr<const ExportPlan>& plan) {
    const QString name = fileName(settings);
    const auto done = [this, settings](bool) {
        workspace_.level()->act([&](Workbench& bench) { bench.document.remember(withExport(level(), settings)); });
        settings_ = settings;
        emit changed();
        emit workspace_.noticed(tr("Exported %1").arg(file()));
    };
    workspace_.saving()->perform(
        isBig(level()), tr("Writing %1").arg(name), [plan] { return writeAll(plan->files), true; }, done,
        [this, name](const QString& reason) {
            workspace_.prompt()->tell(tr("“%1” could not be written").arg(name), reason);
        });
}

} // namespace topple
