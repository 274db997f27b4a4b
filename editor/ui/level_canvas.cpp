#include "level_canvas.h"

#include "canvas_node.h"
#include "grid.h"

#include <QCursor>
#include <QQuickWindow>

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

LevelCanvas::LevelCanvas(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemHasContents);
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
    setClip(true);
}

// The picture stays: it follows the difference between any two scenes, related or not.
void LevelCanvas::setLevel(OpenLevel* level) {
    if (level_) level_->disconnect(this);
    level_ = level;
    if (level_) {
        connect(level_, &OpenLevel::changed, this, &LevelCanvas::redraw);
        connect(level_, &OpenLevel::moved, this, &QQuickItem::polish);
        level_->setViewport({width(), height()});
        redraw();
    }
    emit levelChanged();
}

void LevelCanvas::setTheme(Theme* theme) {
    theme_ = theme;
    connect(theme, &Theme::changed, this, &QQuickItem::polish);
}

void LevelCanvas::geometryChange(const QRectF& now, const QRectF& before) {
    QQuickItem::geometryChange(now, before);
    if (level_) level_->setViewport({now.width(), now.height()});
}

void LevelCanvas::redraw() {
    const ToolCursor wanted = panButton_   ? ToolCursor::ClosedHand
                              : spaceHeld_ ? ToolCursor::OpenHand
                                           : level_->bench().tool().cursor();
    if (cursor().shape() != shapeOf(wanted)) setCursor(shapeOf(wanted));
    polish();
}

void LevelCanvas::updatePolish() {
    if (!level_ || !theme_) return;
    Workbench& bench = level_->bench();
    const Look look{theme_->palette(), window()->effectiveDevicePixelRatio(), bench.options.pieces};
    picture_.update(bench.index(), bench.playback.frame(), bench.camera, look);
    grid_.clear();
    if (bench.options.grid) drawGrid(grid_, bench.camera, look.palette, look.pixelRatio);
    overlay_.clear();
    marks_.draw(overlay_, bench.playback.frame().get(), bench.camera, look.pixelRatio);
    level_->inspector()->insight().draw(bench, overlay_, look.palette, look.pixelRatio);
    bench.drawOverlay(overlay_, look.palette, look.pixelRatio);
    level_->monitor().draw(bench, overlay_, look.palette, look.pixelRatio);
    update();
}

QSGNode* LevelCanvas::updatePaintNode(QSGNode* old, UpdatePaintNodeData*) {
    auto* node = old ? static_cast<CanvasNode*>(old) : new CanvasNode(*window());
    node->show(grid_, picture_, overlay_);
    return node;
}

void LevelCanvas::send(void (Tool::*handler)(const Pointer&), Vec2 screen, Qt::KeyboardModifiers modifiers) {
    lastScreen_ = screen;
    level_->act([&](Workbench& bench) {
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
        return redraw();
    }
    toolPressed_ = true;
    send(&Tool::press, toVec2(event->position()), event->modifiers());
}

void LevelCanvas::mouseMoveEvent(QMouseEvent* event) {
    const Vec2 screen = toVec2(event->position());
    if (panButton_) level_->bench().camera.pan(screen - lastScreen_);
    send(&Tool::move, screen, event->modifiers());
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == panButton_) {
        panButton_ = Qt::NoButton;
        redraw();
    } else if (event->button() == Qt::LeftButton && std::exchange(toolPressed_, false)) {
        send(&Tool::release, toVec2(event->position()), event->modifiers());
    }
}

void LevelCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (toolPressed_) send(&Tool::doubleClick, toVec2(event->position()), event->modifiers());
}

void LevelCanvas::mouseUngrabEvent() {
    panButton_ = Qt::NoButton;
    if (std::exchange(toolPressed_, false) && level_) level_->act(&Workbench::interrupt);
}

// Qt repeats the last hover after every frame, which must not ask for another.
void LevelCanvas::hoverMoveEvent(QHoverEvent* event) {
    const Vec2 screen = toVec2(event->position());
    if (screen != lastScreen_ || !level_->bench().pointer) send(&Tool::move, screen, event->modifiers());
}

void LevelCanvas::hoverLeaveEvent(QHoverEvent*) {
    if (level_) level_->act([](Workbench& bench) { bench.pointer.reset(); });
}

void LevelCanvas::wheelEvent(QWheelEvent* event) {
    Camera& camera = level_->bench().camera;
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
    level_->act([&](Workbench& bench) { bench.camera.zoomAt(toVec2(gesture->position()), 1 + gesture->value()); });
    return true;
}

void LevelCanvas::followModifier(const QKeyEvent& event) {
    const Qt::KeyboardModifier modifier = event.key() == Qt::Key_Shift     ? Qt::ShiftModifier
                                          : event.key() == Qt::Key_Control ? Qt::ControlModifier
                                          : event.key() == Qt::Key_Alt     ? Qt::AltModifier
                                                                           : Qt::NoModifier;
    if (!modifier || !level_->bench().pointer) return;
    send(&Tool::move, lastScreen_, event.modifiers().setFlag(modifier, event.type() == QEvent::KeyPress));
}

void LevelCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        level_->act(&Workbench::backOut);
    } else if (key == Qt::Key_Space) {
        spaceHeld_ = true;
        forceActiveFocus();
        redraw();
    } else if (!hasActiveFocus()) {
        event->ignore();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Backspace) {
        level_->act([&](Workbench& bench) {
            event->setAccepted(bench.tool().key(key == Qt::Key_Backspace ? ToolKey::Backspace : ToolKey::Enter));
        });
    } else if (const Vec2 arrow = arrowOf(key); arrow != Vec2{}) {
        level_->act([&](Workbench& bench) {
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
        redraw();
    }
    followModifier(*event);
    event->ignore();
}

void LevelCanvas::focusOutEvent(QFocusEvent* event) {
    QQuickItem::focusOutEvent(event);
    if (std::exchange(spaceHeld_, false) && level_) redraw();
}

} // namespace topple
