#include "canvas_node.h"

namespace topple {
namespace {

void translate(QSGTransformNode& node, Vec2 shift) {
    QMatrix4x4 matrix;
    matrix.translate(static_cast<float>(shift.x), static_cast<float>(shift.y));
    if (matrix != node.matrix()) node.setMatrix(matrix);
}

struct DriftingSheet : QSGTransformNode {
    DriftingSheet() { appendChildNode(sheet); }

    SheetNode* sheet = new SheetNode;
};

} // namespace

CanvasNode::CanvasNode(QQuickWindow& window) : textures_(window) {
    appendChildNode(beneath_);
    appendChildNode(level_);
    appendChildNode(overlay_);
}

void CanvasNode::show(const DrawList& beneath, const ScenePicture& picture, const DrawList& overlay) {
    const auto& sheets = picture.sheets();
    for (auto count = level_->childCount(); count < std::ssize(sheets); ++count)
        level_->appendChildNode(new DriftingSheet);
    for (auto count = level_->childCount(); count > std::ssize(sheets); --count) delete level_->lastChild();
    QSGNode* next = level_->firstChild();
    for (const Sheet* sheet : sheets) {
        auto& node = *static_cast<DriftingSheet*>(std::exchange(next, next->nextSibling()));
        node.sheet->show(*sheet, textures_);
        translate(node, sheet->drift);
    }
    translate(*level_, picture.shift());
    beneath_->show(beneath, textures_);
    overlay_->show(overlay, textures_);
    textures_.dropUnused();
}

} // namespace topple
