#include "timeline_track.h"

#include "qt_text.h"
#include "watching.h"

#include <QPainter>

namespace topple {
namespace {

constexpr double markWidth = 2;
constexpr double markReach = 4; ///< Pixels from a mark within which the pointer is on it.
constexpr double tickRoom = 64;
constexpr std::ptrdiff_t maxEventsNamed = 5;

/// The least round number of seconds that is at least this.
double roundSeconds(double least) {
    for (const double seconds : {1, 2, 5, 10, 20, 30, 60, 120, 300})
        if (seconds >= least) return seconds;
    return 600 * std::exp2(std::max(0.0, std::ceil(std::log2(least / 600))));
}

} // namespace

TimelineTrack::TimelineTrack(QQuickItem* parent) : QQuickPaintedItem(parent) {
    connect(this, &TimelineTrack::marksChanged, this, [this] { update(); });
    connect(this, &TimelineTrack::scaleOfTimeChanged, this, &TimelineTrack::marksChanged);
    connect(this, &QQuickItem::widthChanged, this, &TimelineTrack::scaleOfTimeChanged);
    connect(this, &QQuickItem::widthChanged, this, &TimelineTrack::moved);
}

void TimelineTrack::setLevel(OpenLevel* level) {
    if (level_) level_->disconnect(this);
    level_ = level;
    revision_.reset();
    if (!level_) return;
    connect(level_, &OpenLevel::changed, this, &TimelineTrack::follow);
    follow();
}

// The scale changes in rare jumps, so that the marks hold still to be clicked.
void TimelineTrack::follow() {
    const double stepRate = level_->bench().document.scene().space.stepRate;
    const double seconds = roundSeconds(std::max(10.0, static_cast<double>(playback().end()) / stepRate));
    if (std::pair(seconds, stepRate) != std::pair(seconds_, stepRate_)) {
        seconds_ = seconds;
        stepRate_ = stepRate;
        emit scaleOfTimeChanged();
    }
    if (std::exchange(revision_, playback().eventsRevision()) != playback().eventsRevision()) emit marksChanged();
    emit moved();
}

double TimelineTrack::xOf(std::uint64_t step) const {
    return static_cast<double>(step) / (seconds_ * stepRate_) * width();
}

std::uint64_t TimelineTrack::stepAt(double x) const {
    return static_cast<std::uint64_t>(std::round(std::max(x, 0.0) / std::max(width(), 1.0) * seconds_ * stepRate_));
}

std::uint64_t TimelineTrack::markOrStepAt(double x) const {
    const std::uint64_t step = std::min(stepAt(x), playback().end());
    return eventNear(playback().events(), stepAt(x), stepAt(markReach)).value_or(step);
}

double TimelineTrack::nowX() const {
    return level_ && playback().frame() ? xOf(playback().frame()->step) : 0;
}

double TimelineTrack::endX() const {
    return level_ ? xOf(playback().end()) : 0;
}

QString TimelineTrack::speedText() const {
    return level_ ? tr("%1×").arg(playback().speed()) : QString();
}

QVariantList TimelineTrack::ticks() const {
    QVariantList ticks;
    if (width() < tickRoom) return ticks;
    const auto stride = static_cast<qint64>(roundSeconds(seconds_ * tickRoom / width()));
    for (qint64 at = 0; static_cast<double>(at) / seconds_ * width() + tickRoom / 2 < width(); at += stride) {
        const QString text =
            seconds_ <= 60 ? tr("%1 s").arg(at) : tr("%1:%2").arg(at / 60).arg(at % 60, 2, 10, QChar('0'));
        ticks << QVariantMap{{"x", std::round(static_cast<double>(at) / seconds_ * width())}, {"text", text}};
    }
    return ticks;
}

void TimelineTrack::seek(std::uint64_t step) {
    level_->act([&](Workbench& bench) { bench.playback.seek(std::min(step, bench.playback.end())); });
}

void TimelineTrack::seekAt(double x, bool toMark) {
    seek(toMark ? markOrStepAt(x) : stepAt(x));
}

void TimelineTrack::seekBy(double steps) {
    if (!playback().frame()) return;
    const double step = static_cast<double>(playback().frame()->step) + steps;
    seek(static_cast<std::uint64_t>(std::clamp(step, 0.0, static_cast<double>(playback().end()))));
}

QString TimelineTrack::describe(double x) const {
    if (!level_) return {};
    const std::uint64_t step = markOrStepAt(x);
    QStringList lines{tr("%1 s · step %2").arg(static_cast<double>(step) / stepRate_, 0, 'f', 2).arg(step)};
    const auto events = eventsIn(playback().events(), step, step);
    for (const PlayEvent& event : events) {
        if (lines.size() > maxEventsNamed) {
            lines << tr("And %1 more").arg(std::ssize(events) - maxEventsNamed);
            break;
        }
        const QString listener = toQString(event.listener);
        lines << (event.second.empty()
                      ? tr("%1: %2").arg(listener, toQString(event.first))
                      : tr("%1: %2 and %3").arg(listener, toQString(event.first), toQString(event.second)));
    }
    return lines.join('\n');
}

// One search for each mark, however many events it stands for. The more they are, the taller it is.
void TimelineTrack::paint(QPainter* painter) {
    if (!level_) return;
    const PlayEvents& events = playback().events();
    for (auto event = events.begin(); event != events.end();) {
        const double x = std::floor(xOf(event->step));
        const auto covered = eventsIn(events, event->step, std::max(event->step, stepAt(x + markWidth)));
        const double tall = height() * std::min(1.0, 0.5 + std::log2(static_cast<double>(covered.size())) / 12);
        painter->fillRect(QRectF(x - markWidth / 2, std::round(height() - tall), markWidth, height()), color_);
        event = covered.end();
    }
}

} // namespace topple
