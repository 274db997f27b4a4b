#pragma once

#include "level_view.h"
#include "mark_painter.h"

namespace topple {

/// A level as its player sees it, through the level's camera.
class PerspectiveView : public topple::LevelView {
    Q_OBJECT
    QML_ELEMENT
    /// Whether it stands in for the canvas: it then gives the camera its size, takes no input and shows no selection.
    /// Otherwise it shows all that the canvas does, and pans and zooms it.
    Q_PROPERTY(bool standalone MEMBER standalone_)

public:
    explicit PerspectiveView(QQuickItem* parent = nullptr);

    const Camera& camera() const { return camera_; }

protected:
    void draw(Workbench& bench, const Look& look, DrawList& beneath, DrawList& overlay) override;
    const ScenePicture& picture() const override { return picture_; }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    ScenePicture picture_;
    MarkPainter marks_;
    Camera camera_;
    QPointF lastPointer_;
    bool standalone_ = false;
};

} // namespace topple
