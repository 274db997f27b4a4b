#include "level_view.h"

#include "canvas_node.h"

#include <QQuickWindow>

namespace topple {

LevelView::LevelView(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemHasContents);
    setClip(true);
    for (const auto signal : {&QQuickItem::widthChanged, &QQuickItem::heightChanged, &QQuickItem::visibleChanged})
        connect(this, signal, this, &LevelView::redraw);
}

void LevelView::setLevel(OpenLevel* level) {
    if (level_) level_->disconnect(this);
    level_ = level;
    if (level_)
        for (const auto signal : {&OpenLevel::changed, &OpenLevel::moved})
            connect(level_, signal, this, &LevelView::redraw);
    redraw();
    emit levelChanged();
}

void LevelView::setTheme(Theme* theme) {
    theme_ = theme;
    connect(theme, &Theme::changed, this, &LevelView::redraw);
}

void LevelView::redraw() {
    if (isVisible()) polish();
}

void LevelView::updatePolish() {
    if (!level_ || !theme_ || !isVisible() || width() < 1 || height() < 1) return;
    beneath_.clear();
    overlay_.clear();
    draw(level_->bench(), {theme_->palette(), window()->effectiveDevicePixelRatio()}, beneath_, overlay_);
    update();
}

QSGNode* LevelView::updatePaintNode(QSGNode* old, UpdatePaintNodeData*) {
    auto* node = old ? static_cast<CanvasNode*>(old) : new CanvasNode(*window());
    node->show(beneath_, picture(), overlay_);
    return node;
}

} // namespace topple
