#include "perspective_view.h"

#include "depth_editor.h"

namespace topple {

PerspectiveView::PerspectiveView(QQuickItem* parent) : LevelView(parent) {
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton);
}

void PerspectiveView::draw(Workbench& bench, const Look& look, DrawList&, DrawList& overlay) {
    if (standalone_) level()->setViewport(viewport());
    camera_ = cameraFollowing(bench.camera, viewport());
    Look forPlayer = look;
    forPlayer.projection = Projection::Perspective;
    picture_.update(bench.index(), bench.playback.frame(), camera_, forPlayer);
    marks_.draw(overlay, bench.playback.frame().get(), camera_, look.pixelRatio);
    if (standalone_) return;

    const Frame* frame = bench.playback.frame().get();
    Painter painter(overlay, {}, look.pixelRatio);
    for (const Ref ref : bench.load().records) {
        const double depth = depthIn(bench.index().scene(), frame, ref);
        const bool art = ref.kind == Kind::Image && !bench.document.selection().contains(ref);
        if (ref.kind == Kind::Joint || art || !inSight(depth)) continue;
        const Camera camera = atDepth(camera_, depth);
        painter.setMap(camera.view());
        drawHighlight(painter, bench.index(), frame, {ref}, camera.visible(), look.palette.selection, false,
                      look.palette);
    }
}

void PerspectiveView::mousePressEvent(QMouseEvent* event) {
    event->setAccepted(!standalone_);
    lastPointer_ = event->position();
}

void PerspectiveView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = event->position() - std::exchange(lastPointer_, event->position());
    level()->act([&](Workbench& bench) { bench.camera.center -= Vec2{shift.x(), shift.y()} / camera_.zoom; });
}

void PerspectiveView::wheelEvent(QWheelEvent* event) {
    if (standalone_) return event->ignore();
    const double factor = std::pow(1.2, event->angleDelta().y() / 120.0);
    level()->act([&](Workbench& bench) { bench.camera.zoomAt(bench.camera.viewport / 2, factor); });
}

} // namespace topple
