#pragma once

#include "scene_picture.h"
#include "sheet_node.h"

namespace topple {

/// A picture in the scene graph, between two lists that are drawn afresh each time.
class CanvasNode : public QSGNode {
public:
    explicit CanvasNode(QQuickWindow& window);

    void show(const DrawList& beneath, const ScenePicture& picture, const DrawList& overlay);

private:
    Textures textures_;
    // A node owns its children.
    SheetNode* beneath_ = new SheetNode;
    QSGTransformNode* level_ = new QSGTransformNode;
    SheetNode* overlay_ = new SheetNode;
};

} // namespace topple
