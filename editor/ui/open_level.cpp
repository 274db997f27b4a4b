#include "open_level.h"

#include "field_text.h"
#include "level_scripts.h"
#include "play_pacer.h"
#include "qt_text.h"

#include <topple/error.h>

namespace topple {

OpenLevel::OpenLevel(Document document, QObject* parent)
    : QObject(parent), bench_(std::move(document), [this] {
          QMetaObject::invokeMethod(this, &OpenLevel::pollPlayback, Qt::QueuedConnection);
      }) {
    pacer_ = new PlayPacer(bench_, this);
    connect(pacer_, &PlayPacer::moved, this, &OpenLevel::moved);
    connect(&inspector_, &InspectorModel::refused, this, &OpenLevel::refuse);
    connect(&inspector_, &InspectorModel::edited, this, &OpenLevel::refresh);
    connect(&problems_, &ProblemList::selected, this, &OpenLevel::refresh);
    scripts_ = new LevelScripts(*this);
}

void OpenLevel::act(const std::function<void(Workbench&)>& action) {
    try {
        action(bench_);
    } catch (const Error& error) {
        bench_.interrupt();
        refuse(toQString(error.what()));
    }
    refresh();
}

void OpenLevel::refuse(const QString& reason) {
    emit failed(tr("That could not be done"), sentence(reason));
}

void OpenLevel::refresh() {
    const std::string refusal = bench_.keepUp();
    inspector_.refresh();
    problems_.refresh();
    pacer_->refresh();
    bench_.ghosts.update(bench_);
    monitor_.follow(bench_);
    scripts_->refresh();
    emit changed();
    if (!refusal.empty()) refuse(toQString(refusal));
}

void OpenLevel::pollPlayback() {
    Playback::News news = bench_.playback.poll();
    monitor_.take(news.observations);
    refresh();
    if (!news.failure.empty() && !scripts_->showFailure())
        emit failed(tr("The level cannot be played"), sentence(toQString(news.failure)));
}

void OpenLevel::setViewport(Vec2 size) {
    if (size == bench_.camera.viewport || size.x <= 0 || size.y <= 0) return;
    const bool untouched = bench_.camera == fitted_ && !bench_.document.undoLabel();
    bench_.camera.viewport = size;
    if (untouched) {
        bench_.camera.fit(bench_.index().boundsInPlay());
        fitted_ = bench_.camera;
    }
    monitor_.follow(bench_);
    emit changed();
}

void OpenLevel::showPanel(const QString& name) {
    const std::pair wanted(name == "plots", name == "pair");
    if (wanted == std::pair(monitor_.plotting, monitor_.inspectingPair)) return;
    std::tie(monitor_.plotting, monitor_.inspectingPair) = wanted;
    refresh();
}

QString OpenLevel::name() const {
    return bench_.document.path().empty() ? tr("Untitled") : fromPath(bench_.document.path().filename());
}

QString OpenLevel::clock() const {
    const auto& frame = bench_.playback.frame();
    const std::uint64_t step = frame ? frame->step : 0;
    const double seconds = static_cast<double>(step) / bench_.document.scene().space.stepRate;
    const bool paused = bench_.playback.state() == Playback::State::Paused;
    return (paused ? tr("Paused at %1 s · step %2") : tr("%1 s · step %2")).arg(seconds, 0, 'f', 2).arg(step);
}

QString OpenLevel::hint() {
    if (const auto& frame = bench_.playback.frame(); frame && frame->parked != Key::None)
        return tr("“%1” has flown to the coordinate limit, and is parked there.")
            .arg(toQString(frame->scene.idOf(frame->parked)));
    return translated(bench_.tool().hint());
}

QVariantList OpenLevel::toolFields() {
    QVariantList shown;
    for (const ToolField& field : bench_.tool().fields()) {
        QStringList choices;
        for (const Phrase choice : field.choices) choices.push_back(translated(choice));
        shown.push_back(QVariantMap{{"name", toQString(field.name)},
                                    {"choices", choices},
                                    {"label", translated(field.label)},
                                    {"text", QString::number(roundTo(field.value, 0.001), 'g', 12)}});
    }
    return shown;
}

bool OpenLevel::setToolField(const QString& name, const QString& text) {
    const double number = typedNumber(text);
    for (const ToolField& field : bench_.tool().fields()) {
        if (toQString(field.name) == name && number >= field.min && number <= field.max) {
            act([&](Workbench&) { field.set(number); });
            return true;
        }
    }
    return false;
}

QString OpenLevel::pointerText() {
    if (const auto size = bench_.tool().extent()) return tr("%1 × %2 px").arg(size->x).arg(size->y);
    if (!bench_.pointer) return {};
    const Vec2 point = bench_.snapped(*bench_.pointer);
    return tr("x %1   y %2").arg(point.x, 0, 'g', 12).arg(point.y, 0, 'g', 12);
}

QString OpenLevel::zoomText() const {
    return tr("%1%").arg(bench_.camera.zoom * 100, 0, 'f', bench_.camera.zoom < 0.1 ? 1 : 0);
}

} // namespace topple
