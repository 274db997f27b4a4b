#include "plot_view.h"

#include "field_text.h"
#include "files.h"
#include "physics_glyphs.h"
#include "qt_text.h"
#include "sheet_node.h"
#include "theme.h"
#include "workspace.h"

#include <QQuickWindow>

namespace topple {
namespace {

struct PlotNode : SheetNode {
    explicit PlotNode(QQuickWindow& window) : textures(window) {}

    Textures textures;
};

QString tickText(double number) {
    return QString::number(number, 'g', std::abs(number) < 1e7 ? 7 : 4);
}

/// To a hundredth of a tick or so.
QString readingText(double number, const Scale& scale) {
    return fixedText(number, std::clamp(2 - static_cast<int>(std::floor(std::log10(scale.tick))), 0, 6));
}

} // namespace

PlotView::PlotView(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemHasContents);
}

OpenLevel* PlotView::level() const {
    return qobject_cast<OpenLevel*>(level_);
}

void PlotView::setLevel(OpenLevel* level) {
    if (level_) level_->disconnect(this);
    level_ = level;
    if (level) connect(level, &OpenLevel::changed, this, &QQuickItem::polish);
    polish();
    emit levelChanged();
}

void PlotView::setTheme(Theme* theme) {
    theme_ = theme;
    connect(theme, &Theme::changed, this, &QQuickItem::polish);
}

void PlotView::setQuantity(int quantity) {
    quantity_ = static_cast<Quantity>(quantity);
    polish();
}

// Qt repeats the last hover after every frame, which must not ask for another.
void PlotView::pointAt(double x) {
    if (std::exchange(pointerX_, x) != x) polish();
}

void PlotView::seekAt(double x) {
    seek(chart_.stepAt(x));
}

void PlotView::seekBy(int steps) {
    if (const auto& frame = level()->bench().playback.frame())
        seek(static_cast<std::uint64_t>(std::max<std::int64_t>(static_cast<std::int64_t>(frame->step) + steps, 0)));
}

void PlotView::seek(std::uint64_t step) {
    level()->act([step](Workbench& bench) { bench.playback.seek(std::min(step, bench.playback.end())); });
}

void PlotView::exportCsv(Workspace* workspace) const {
    const QFileInfo file(fromPath(level()->bench().document.path()));
    const auto write = [workspace, table = chart_.csv(level()->monitor().readings())](const QString& path) {
        try {
            writeFileAtomically(toPath(path), table);
            emit workspace->noticed(tr("Exported %1").arg(QFileInfo(path).fileName()));
        } catch (const Error& error) {
            workspace->prompt()->tell(tr("The plot could not be exported"), sentence(toQString(error.what())));
        }
    };
    workspace->files()->choose({.title = tr("Export the plot"),
                                .verb = tr("Export"),
                                .suffixes = {"csv"},
                                .saving = true,
                                .folder = file.fileName().isEmpty() ? QString() : file.absolutePath(),
                                .name = tr("plot") + ".csv",
                                .then = write});
}

void PlotView::geometryChange(const QRectF& now, const QRectF& before) {
    QQuickItem::geometryChange(now, before);
    polish();
}

/// Choosing a joint in place of a body, or the other way round, changes to a quantity that it has.
void PlotView::suitSubjects(const std::vector<Ref>& subjects) {
    if (std::exchange(subjects_, subjects) == subjects || quantity_ == Quantity::StepTime) return;
    const bool bodies = std::ranges::count(subjects, Kind::Body, &Ref::kind) > 0;
    const bool joints = std::ranges::count(subjects, Kind::Joint, &Ref::kind) > 0;
    if (joints && !bodies) quantity_ = Quantity::Force;
    if (bodies && !joints && quantity_ == Quantity::Force) quantity_ = Quantity::Speed;
}

void PlotView::updatePolish() {
    if (!level() || !theme_ || width() <= 0 || height() <= 0) return;
    const Playback& playback = level()->bench().playback;
    const Monitor& monitor = level()->monitor();
    const Scene& scene = playback.frame() ? playback.frame()->scene : level()->bench().document.scene();
    suitSubjects(monitor.subjects());
    chart_ = {seriesOf(scene, subjects_, quantity_), scene.space.stepRate, {width(), height()}};
    chart_.fit(monitor.readings(), playback.end());

    const std::uint64_t now = playback.frame() ? playback.frame()->step : 0;
    const std::uint64_t cursor = pointerX_ < 0 ? now : std::min(chart_.stepAt(pointerX_), playback.end());
    list_.clear();
    Painter painter(list_, {}, window()->effectiveDevicePixelRatio());
    chart_.draw(painter, monitor.readings(), now, cursor, theme_->palette());
    note_ = !chart_.series.empty()         ? playback.running() ? QString() : tr("Play the level to plot it.")
                    : quantity_ == Quantity::Force ? tr("Select a joint to plot its force.")
                                           : tr("Select a body to plot it.");
    label(cursor);
    update();
}

void PlotView::label(std::uint64_t cursor) {
    const Monitor& monitor = level()->monitor();
    QVariantList times;
    QVariantList values;
    for (const double tick : chart_.time.ticks())
        times << QVariantMap{{"text", tr("%1 s").arg(tickText(tick))}, {"place", chart_.time.shareOf(tick) * width()}};
    for (const double tick : chart_.value.ticks())
        values << QVariantMap{{"text", tickText(tick)}, {"place", chart_.yOf(tick)}};
    if (times != timeTicks_ || values != valueTicks_) {
        timeTicks_ = times;
        valueTicks_ = values;
        emit ticksChanged();
    }

    legend_.clear();
    QStringList units;
    for (const Series& each : chart_.series) {
        const Reading* reading = monitor.readings().at(each.subject, cursor);
        const Color color = seriesColor(static_cast<std::size_t>(legend_.size()), theme_->palette());
        const QString name = translated(each.name);
        legend_ << QVariantMap{
            {"name", each.id.empty() ? sentence(name) : tr("%1 %2").arg(toQString(each.id), name)},
            {"color", QColor(color.red, color.green, color.blue)},
            {"value", reading ? readingText(reading->values[each.gauge], chart_.value) : QString(QChar(0x2013))}};
        units << toQString(each.unit);
    }
    units.removeDuplicates();
    unit_ = units.join(", ");
    moment_ = monitor.recollecting()
                  ? tr("Reading earlier steps…")
                  : tr("%1 s · step %2").arg(static_cast<double>(cursor) / chart_.stepRate, 0, 'f', 2).arg(cursor);
    emit changed();
}

QSGNode* PlotView::updatePaintNode(QSGNode* old, UpdatePaintNodeData*) {
    auto* node = old ? static_cast<PlotNode*>(old) : new PlotNode(*window());
    node->show(list_, node->textures);
    return node;
}

} // namespace topple
