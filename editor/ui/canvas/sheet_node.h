#pragma once

#include "pile.h"

#include <QSGNode>
#include <QSGTexture>

class QQuickWindow;

namespace topple {

/// One texture for each bitmap, for as long as the bitmap lives.
class Textures {
public:
    explicit Textures(QQuickWindow& window) : window_(window) {}

    QSGTexture* of(const std::shared_ptr<const Bitmap>& bitmap);
    void dropUnused();

private:
    QQuickWindow& window_;
    std::map<std::weak_ptr<const Bitmap>, std::unique_ptr<QSGTexture>, std::owner_less<>> textures_;
};

/// A draw list in the scene graph: a child for each run of triangles, and for each run of sprites that look alike.
class SheetNode : public QSGNode {
public:
    void show(const DrawList& list, Textures& textures);
    /// Does nothing if it shows that revision already.
    void show(const Sheet& sheet, Textures& textures);

private:
    /// The next child if it is a Node; or else a new one in its place.
    template <class Node>
    Node& take(QSGNode*& next);

    std::uint64_t revision_ = 0;
};

} // namespace topple
