#include "depth_view.h"

#include "depth_guides.h"
#include "qt_text.h"

namespace topple {

DepthView::DepthView(QQuickItem* parent) : LevelView(parent) {
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton);
    setActiveFocusOnTab(true);
    connect(this, &LevelView::levelChanged, this, [this] {
        editor_.drop();
        editor_.fit();
    });
}

void DepthView::draw(Workbench& bench, const Look& look, DrawList& beneath, DrawList& overlay) {
    editor_.update(bench, viewport(), look);
    editor_.drawGuides(bench, beneath, look);
    editor_.drawSelection(bench, overlay, look);
    updateWords(bench);
}

void DepthView::updateWords(const Workbench& bench) {
    QVariantList lanes;
    for (const auto& [key, y, box] : editor_.lanes()) {
        const scene::Layer& layer = *bench.document.scene().layers.find(key);
        lanes << QVariantMap{{"text", toQString(layer.id)},
                             {"box", QRectF(box.min.x, box.min.y, box.size().x, box.size().y)},
                             {"selected", bench.document.selection().contains({Kind::Layer, key})},
                             {"fixed", layer.hidden || layer.locked}};
    }
    if (std::exchange(lanes_, lanes) != lanes) emit lanesChanged();

    QVariantList rules;
    for (const double depth : ruledDepths(editor_.axis(), height()))
        rules << QVariantMap{{"text", QString::number(depth, 'f', 0)},
                             {"y", std::round(editor_.axis().toScreen(depth))}};
    if (std::exchange(rules_, rules) != rules) emit rulesChanged();

    QString readout;
    if (const auto depth = editor_.draggedDepth(bench)) {
        readout = inSight(*depth)
                      ? tr("z %1 · %2% of its size").arg(*depth).arg(100 * perspectiveScale(*depth), 0, 'f', 0)
                      : tr("z %1 · behind the eye").arg(*depth);
    }
    if (std::exchange(readout_, readout) != readout) emit readoutChanged();
}

void DepthView::send(void (DepthEditor::*handler)(Workbench&, const Pointer&), const QMouseEvent& event) {
    const Qt::KeyboardModifiers held = event.modifiers();
    const Pointer at{{event.position().x(), event.position().y()},
                     held.testFlag(Qt::ShiftModifier),
                     held.testFlag(Qt::ControlModifier),
                     held.testFlag(Qt::AltModifier)};
    level()->act([&](Workbench& bench) { (editor_.*handler)(bench, at); });
}

void DepthView::mousePressEvent(QMouseEvent* event) {
    lastX_ = event->position().x();
    // While the level runs, the keys stay with the game.
    if (!level()->running()) forceActiveFocus();
    if (event->button() == Qt::LeftButton) send(&DepthEditor::press, *event);
}

void DepthView::mouseMoveEvent(QMouseEvent* event) {
    const double shift = event->position().x() - std::exchange(lastX_, event->position().x());
    if (event->buttons().testFlag(Qt::MiddleButton)) level()->bench().camera.center.x -= shift / editor_.camera().zoom;
    send(&DepthEditor::move, *event);
}

void DepthView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) send(&DepthEditor::release, *event);
}

void DepthView::mouseDoubleClickEvent(QMouseEvent*) {
    editor_.fit();
    polish();
}

void DepthView::mouseUngrabEvent() {
    if (level() && editor_.draggedDepth(level()->bench())) level()->act(&Workbench::interrupt);
    editor_.drop();
}

void DepthView::wheelEvent(QWheelEvent* event) {
    editor_.zoomAt(event->position().y(), std::pow(1.2, event->angleDelta().y() / 120.0));
    polish();
}

void DepthView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return event->ignore();
    const double step = event->modifiers().testFlag(Qt::ShiftModifier) ? 100 : 10;
    level()->act([&](Workbench& bench) { DepthEditor::nudge(bench, event->key() == Qt::Key_Up ? step : -step); });
}

} // namespace topple
