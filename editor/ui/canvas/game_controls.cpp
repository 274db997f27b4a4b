#include "game_controls.h"

#include "library.h"
#include "open_level.h"
#include "qt_text.h"
#include "rule_makers.h"
#include "text.h"

#include <QQuickWindow>

namespace topple {
namespace {

/// "" for a key that a level cannot use.
std::string nameOf(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Shift) return "Shift";
    if (event.key() == Qt::Key_Return) return "Enter";
    const std::string name = QKeySequence(event.key()).toString(QKeySequence::PortableText).toStdString();
    return isKeyName(name) ? name : "";
}

bool isInPopup(const QQuickItem* item) {
    for (; item; item = item->parentItem())
        if (item->inherits("QQuickOverlay")) return true;
    return false;
}

} // namespace

GameControls::GameControls(QQuickItem* parent) : QQuickItem(parent) {
    connect(this, &QQuickItem::windowChanged, this, [this](QQuickWindow* shownIn) {
        if (shownIn) shownIn->installEventFilter(this);
    });
}

OpenLevel* GameControls::level() const {
    return qobject_cast<OpenLevel*>(level_);
}

void GameControls::setLevel(OpenLevel* level) {
    releaseAll();
    if (level_) level_->disconnect(this);
    level_ = level;
    if (level) connect(level, &OpenLevel::changed, this, &GameControls::refresh);
    refresh();
    emit changed();
}

void GameControls::playAfresh() {
    level()->act([](Workbench& bench) {
        bench.playback.stop();
        const Scene& scene = bench.document.scene();
        const auto tag = std::ranges::find(scene.cbTypes, "PLAYER", &scene::CbType::id);
        bench.camera.fit(bench.index().boundsInPlay());
        if (tag != scene.cbTypes.end()) {
            bench.document.select(usersOf(scene, {{Kind::CbType, tag->key}}));
            bench.options.follow = true;
            bench.camera.zoom = std::max(bench.camera.zoom, 1.0);
        }
        bench.playback.play(scene);
    });
}

void GameControls::refresh() {
    static const Frame blank;
    const Frame* shown = level() ? level()->bench().playback.frame().get() : nullptr;
    const Frame& frame = shown ? *shown : blank;
    if (!level() || !level()->running()) held_.clear();
    QStringList counters;
    for (const auto& [name, count] : frame.counters) counters << toQString(name) << QString::number(count, 'g', 12);
    const auto now = std::tuple(counters, toQString(frame.message), frame.outcome == Game::Outcome::Won,
                                frame.outcome == Game::Outcome::Lost);
    auto kept = std::tie(counters_, message_, won_, lost_);
    if (kept == now) return;
    kept = now;
    emit changed();
}

bool GameControls::wants(const std::string& key) const {
    const QQuickItem* focus = window()->activeFocusItem();
    if (key.empty() || (focus && focus->flags().testFlag(ItemAcceptsInputMethod)) || isInPopup(focus)) return false;
    // While it is paused, a panel that has the keyboard keeps it.
    const Workbench& bench = level()->bench();
    const bool onStage = parentItem()->isAncestorOf(focus) && !focus->property("keepsKeys").toBool();
    if (bench.playback.state() != Playback::State::Playing && !onStage) return false;

    const Scene& scene = bench.document.scene();
    const auto usesKey = [&](const scene::Rule& rule) {
        return isKeyed(rule) && lowerCase(rule.input) == lowerCase(key);
    };
    // There is no telling which keys a script reads.
    return !scene.behaviours.empty() || std::ranges::any_of(scene.rules, usesKey);
}

bool GameControls::handleKey(QKeyEvent& event) {
    const std::string key = nameOf(event);
    Playback& playback = level()->bench().playback;
    if (event.type() == QEvent::KeyRelease) {
        if (!held_.contains(key)) return false;
        if (!event.isAutoRepeat()) {
            held_.erase(key);
            playback.send(input::Button{key, false});
        }
        return true;
    }
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier) || !wants(key))
        return false;
    event.accept();
    if (event.type() == QEvent::KeyPress && held_.insert(key).second) playback.send(input::Button{key, true});
    return true;
}

void GameControls::handlePointer(const QMouseEvent& event) {
    Workbench& bench = level()->bench();
    const QPointF point = mapFromScene(event.scenePosition());
    const bool pressed = event.type() == QEvent::MouseButtonPress;
    const bool released = event.type() == QEvent::MouseButtonRelease;
    if ((!contains(point) && !released) || bench.playback.state() != Playback::State::Playing) return;
    const Pointer at{bench.camera.toWorld({point.x(), point.y()})};
    if (!bench.document.scene().behaviours.empty())
        bench.playback.send(input::Mouse{at.position, event.buttons().testFlag(Qt::LeftButton)});
    if (alone_)
        level()->act([&](Workbench&) {
            (bench.tool().*(pressed ? &Tool::press : released ? &Tool::release : &Tool::move))(at);
        });
}

void GameControls::releaseAll() {
    for (const std::string& key : std::exchange(held_, {}))
        if (level()) level()->bench().playback.send(input::Button{key, false});
}

bool GameControls::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return level() && level()->running() && isVisible() && handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
        if (level()) handlePointer(*static_cast<QMouseEvent*>(event));
        return false;
    case QEvent::WindowDeactivate: releaseAll(); return false;
    default: return false;
    }
}

} // namespace topple
