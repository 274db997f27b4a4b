#pragma once

#include "level_view.h"
#include "mark_painter.h"

namespace topple {

/// Shows a level's draw lists as scene-graph geometry. It pans and zooms, and hands other input to the tool.
class LevelCanvas : public topple::LevelView {
    Q_OBJECT
    QML_ELEMENT

public:
    explicit LevelCanvas(QQuickItem* parent = nullptr);

protected:
    bool event(QEvent* event) override;
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseUngrabEvent() override;
    void hoverMoveEvent(QHoverEvent* event) override;
    void hoverLeaveEvent(QHoverEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void draw(Workbench& bench, const Look& plain, DrawList& beneath, DrawList& overlay) override;
    const ScenePicture& picture() const override { return picture_; }

private:
    /// Notes where the pointer is, and calls one of the tool's handlers.
    void send(void (Tool::*handler)(const Pointer&), Vec2 screen, Qt::KeyboardModifiers modifiers);
    void followModifier(const QKeyEvent& event);
    void followLevel();
    void showCursor();

    ScenePicture picture_;
    MarkPainter marks_;
    Vec2 lastScreen_;
    Qt::MouseButton panButton_ = Qt::NoButton;
    bool toolPressed_ = false;
    bool spaceHeld_ = false;
};

} // namespace topple
