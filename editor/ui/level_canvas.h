#pragma once

#include "mark_painter.h"
#include "open_level.h"
#include "scene_picture.h"
#include "theme.h"

#include <QPointer>
#include <QQuickItem>

namespace topple {

/// Shows a level's draw lists as scene-graph geometry. It pans and zooms, and hands other input to the tool.
class LevelCanvas : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(topple::OpenLevel* level READ level WRITE setLevel NOTIFY levelChanged REQUIRED)
    Q_PROPERTY(topple::Theme* theme MEMBER theme_ WRITE setTheme REQUIRED)

public:
    explicit LevelCanvas(QQuickItem* parent = nullptr);

    OpenLevel* level() const { return level_; }
    void setLevel(OpenLevel* level);
    void setTheme(Theme* theme);

signals:
    void levelChanged();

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
    void updatePolish() override;
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData*) override;

private:
    /// Notes where the pointer is, and calls one of the tool's handlers.
    void send(void (Tool::*handler)(const Pointer&), Vec2 screen, Qt::KeyboardModifiers modifiers);
    void followModifier(const QKeyEvent& event);
    void redraw();

    QPointer<OpenLevel> level_;
    Theme* theme_ = nullptr;
    ScenePicture picture_;
    DrawList grid_;
    DrawList overlay_;
    MarkPainter marks_;
    Vec2 lastScreen_;
    Qt::MouseButton panButton_ = Qt::NoButton;
    bool toolPressed_ = false;
    bool spaceHeld_ = false;
};

} // namespace topple
