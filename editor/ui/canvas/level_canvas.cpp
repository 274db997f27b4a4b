#include "level_canvas.h"

#include "grid.h"

#include <QCursor>

namespace topple {
namespace {

Vec2 toVec2(QPointF point) {
    return {point.x(), point.y()};
}

Qt::CursorShape shapeOf(ToolCursor cursor) {
    switch (cursor) {
    case ToolCursor::Cross: return Qt::CrossCursor;
    case ToolCursor::OpenHand: return Qt::OpenHandCursor;
    case ToolCursor::ClosedHand: return Qt::ClosedHandCursor;
    case ToolCursor::Arrow: break;
    }
    return Qt::ArrowCursor;
}

Vec2 arrowOf(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace

LevelCanvas::LevelCanvas(QQuickItem* parent) : LevelView(parent) {
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
    connect(this, &LevelView::levelChanged, this, &LevelCanvas::followLevel);
}

// The picture stays: it follows the difference between any two scenes, related or not.
void LevelCanvas::followLevel() {
    if (!level()) return;
    connect(level(), &OpenLevel::changed, this, &LevelCanvas::showCursor);
    level()->setViewport(viewport());
    showCursor();
}

void LevelCanvas::geometryChange(const QRectF& now, const QRectF& before) {
    QQuickItem::geometryChange(now, before);
    if (level()) level()->setViewport({now.width(), now.height()});
}

void LevelCanvas::showCursor() {
    const ToolCursor wanted = panButton_   ? ToolCursor::ClosedHand
                              : spaceHeld_ ? ToolCursor::OpenHand
                                           : level()->bench().tool().cursor();
    if (cursor().shape() != shapeOf(wanted)) setCursor(shapeOf(wanted));
}

void LevelCanvas::draw(Workbench& bench, const Look& plain, DrawList& beneath, DrawList& overlay) {
    const Look look{plain.palette, plain.pixelRatio, bench.options.pieces};
    picture_.update(bench.index(), bench.playback.frame(), bench.camera, look);
    if (bench.options.grid) drawGrid(beneath, bench.camera, look.palette, look.pixelRatio);
    marks_.draw(overlay, bench.playback.frame().get(), bench.camera, look.pixelRatio);
    level()->inspector()->insight().draw(bench, overlay, look.palette, look.pixelRatio);
    bench.drawOverlay(overlay, look.palette, look.pixelRatio);
    level()->monitor().draw(bench, overlay, look.palette, look.pixelRatio);
}

void LevelCanvas::send(void (Tool::*handler)(const Pointer&), Vec2 screen, Qt::KeyboardModifiers modifiers) {
    lastScreen_ = screen;
    level()->act([&](Workbench& bench) {
        bench.pointer = {bench.camera.toWorld(screen), modifiers.testFlag(Qt::ShiftModifier),
                         modifiers.testFlag(Qt::ControlModifier), modifiers.testFlag(Qt::AltModifier)};
        (bench.tool().*handler)(*bench.pointer);
    });
}

void LevelCanvas::mousePressEvent(QMouseEvent* event) {
    forceActiveFocus();
    if (event->button() == Qt::MiddleButton || spaceHeld_) {
        panButton_ = event->button();
        lastScreen_ = toVec2(event->position());
        return showCursor();
    }
    toolPressed_ = true;
    send(&Tool::press, toVec2(event->position()), event->modifiers());
}

void LevelCanvas::mouseMoveEvent(QMouseEvent* event) {
    const Vec2 screen = toVec2(event->position());
    if (panButton_) level()->bench().camera.pan(screen - lastScreen_);
    send(&Tool::move, screen, event->modifiers());
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == panButton_) {
        panButton_ = Qt::NoButton;
        showCursor();
    } else if (event->button() == Qt::LeftButton && std::exchange(toolPressed_, false)) {
        send(&Tool::release, toVec2(event->position()), event->modifiers());
    }
}

void LevelCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (toolPressed_) send(&Tool::doubleClick, toVec2(event->position()), event->modifiers());
}

void LevelCanvas::mouseUngrabEvent() {
    panButton_ = Qt::NoButton;
    if (std::exchange(toolPressed_, false) && level()) level()->act(&Workbench::interrupt);
}

// Qt repeats the last hover after every frame, which must not ask for another.
void LevelCanvas::hoverMoveEvent(QHoverEvent* event) {
    const Vec2 screen = toVec2(event->position());
    if (screen != lastScreen_ || !level()->bench().pointer) send(&Tool::move, screen, event->modifiers());
}

void LevelCanvas::hoverLeaveEvent(QHoverEvent*) {
    if (level()) level()->act([](Workbench& bench) { bench.pointer.reset(); });
}

void LevelCanvas::wheelEvent(QWheelEvent* event) {
    Camera& camera = level()->bench().camera;
    const bool touchpad = event->phase() != Qt::NoScrollPhase ||
                          (event->deviceType() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull());
    if (touchpad && !event->modifiers().testFlag(Qt::ControlModifier)) {
        camera.pan(toVec2(event->pixelDelta()));
    } else {
        camera.zoomAt(toVec2(event->position()), std::pow(1.2, event->angleDelta().y() / 120.0));
    }
    send(&Tool::move, toVec2(event->position()), event->modifiers());
}

bool LevelCanvas::event(QEvent* event) {
    if (event->type() != QEvent::NativeGesture) return QQuickItem::event(event);
    const auto* gesture = static_cast<QNativeGestureEvent*>(event);
    if (gesture->gestureType() != Qt::ZoomNativeGesture) return false;
    level()->act([&](Workbench& bench) { bench.camera.zoomAt(toVec2(gesture->position()), 1 + gesture->value()); });
    return true;
}

void LevelCanvas::followModifier(const QKeyEvent& event) {
    const Qt::KeyboardModifier modifier = event.key() == Qt::Key_Shift     ? Qt::ShiftModifier
                                          : event.key() == Qt::Key_Control ? Qt::ControlModifier
                                          : event.key() == Qt::Key_Alt     ? Qt::AltModifier
                                                                           : Qt::NoModifier;
    if (!modifier || !level()->bench().pointer) return;
    send(&Tool::move, lastScreen_, event.modifiers().setFlag(modifier, event.type() == QEvent::KeyPress));
}

void LevelCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        level()->act(&Workbench::backOut);
    } else if (key == Qt::Key_Space) {
        spaceHeld_ = true;
        forceActiveFocus();
        showCursor();
    } else if (!hasActiveFocus()) {
        event->ignore();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Backspace) {
        level()->act([&](Workbench& bench) {
            event->setAccepted(bench.tool().key(key == Qt::Key_Backspace ? ToolKey::Backspace : ToolKey::Enter));
        });
    } else if (const Vec2 arrow = arrowOf(key); arrow != Vec2{}) {
        level()->act([&](Workbench& bench) {
            if (bench.playback.running() || bench.tool().busy()) return;
            bench.nudge(arrow * (event->modifiers().testFlag(Qt::ShiftModifier) ? bench.camera.gridCell() : 1));
        });
    } else {
        followModifier(*event);
        event->ignore();
    }
}

void LevelCanvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        spaceHeld_ = false;
        showCursor();
    }
    followModifier(*event);
    event->ignore();
}

void LevelCanvas::focusOutEvent(QFocusEvent* event) {
    QQuickItem::focusOutEvent(event);
    if (std::exchange(spaceHeld_, false) && level()) showCursor();
}

} // namespace topple
