#include "sheet_node.h"

#include "image_file.h"

#include <QQuickWindow>
#include <QSGTextureMaterial>
#include <QSGVertexColorMaterial>

#include <cstring>

namespace topple {
namespace {

using Sprite = DrawList::Sprite;

/// Qt merges nodes with 16-bit indices, which this many quads stay within.
constexpr std::ptrdiff_t longestRun = 4096;

class TriangleNode : public QSGGeometryNode {
public:
    static constexpr NodeType kind = GeometryNodeType;

    TriangleNode() {
        geometry_.setDrawingMode(QSGGeometry::DrawTriangles);
        setGeometry(&geometry_);
        setMaterial(&material_);
    }

    void show(const DrawList& list, DrawList::Mark from, DrawList::Mark to) {
        static_assert(sizeof(DrawList::Vertex) == sizeof(QSGGeometry::ColoredPoint2D));
        const auto vertices = std::span(list.vertices).subspan(from.vertices, to.vertices - from.vertices);
        const auto indices = std::span(list.indices).subspan(from.indices, to.indices - from.indices);
        geometry_.allocate(static_cast<int>(vertices.size()), static_cast<int>(indices.size()));
        std::memcpy(geometry_.vertexData(), vertices.data(), vertices.size_bytes());
        std::memcpy(geometry_.indexData(), indices.data(), indices.size_bytes());
        if (from.vertices > 0)
            for (quint32& index : std::span(geometry_.indexDataAsUInt(), indices.size())) index -= from.vertices;
        markDirty(DirtyGeometry);
    }

private:
    QSGGeometry geometry_{QSGGeometry::defaultAttributes_ColoredPoint2D(), 0, 0, QSGGeometry::UnsignedIntType};
    QSGVertexColorMaterial material_;
};

/// Close up, pixels show as squares, which is what an outline is matched against.
bool showsPixels(const Sprite& sprite) {
    return length(sprite.corners[1] - sprite.corners[0]) >= 3 * sprite.bitmap->width;
}

class SpriteNode : public QSGOpacityNode {
public:
    static constexpr NodeType kind = OpacityNodeType;

    SpriteNode() {
        geometry_.setDrawingMode(QSGGeometry::DrawTriangles);
        material_.setMipmapFiltering(QSGTexture::Nearest);
        quads_.setGeometry(&geometry_);
        quads_.setMaterial(&material_);
        quads_.setFlag(OwnedByParent, false);
    }

    void show(std::span<const Sprite> sprites, Textures& textures) {
        const Sprite& first = sprites.front();
        bitmap_ = first.bitmap;
        material_.setTexture(textures.of(bitmap_));
        material_.setFiltering(showsPixels(first) ? QSGTexture::Nearest : QSGTexture::Linear);
        setOpacity(first.opacity);
        geometry_.allocate(static_cast<int>(sprites.size()) * 6);
        QSGGeometry::TexturedPoint2D* vertex = geometry_.vertexDataAsTexturedPoint2D();
        for (const Sprite& sprite : sprites) {
            for (const std::size_t i : {0U, 1U, 2U, 0U, 2U, 3U}) {
                (vertex++)->set(static_cast<float>(sprite.corners[i].x), static_cast<float>(sprite.corners[i].y),
                                i == 1 || i == 2 ? 1 : 0, i >= 2 ? 1 : 0);
            }
        }
        if (!quads_.parent()) appendChildNode(&quads_);
        quads_.markDirty(DirtyGeometry | DirtyMaterial);
    }

private:
    std::shared_ptr<const Bitmap> bitmap_; ///< Keeps its texture, and the pixels that are yet to be uploaded.
    QSGGeometry geometry_{QSGGeometry::defaultAttributes_TexturedPoint2D(), 0};
    QSGTextureMaterial material_;
    QSGGeometryNode quads_;
};

} // namespace

QSGTexture* Textures::of(const std::shared_ptr<const Bitmap>& bitmap) {
    std::unique_ptr<QSGTexture>& texture = textures_[bitmap];
    if (!texture) texture.reset(window_.createTextureFromImage(viewOf(*bitmap), QQuickWindow::TextureHasMipmaps));
    return texture.get();
}

void Textures::dropUnused() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

template <class Node>
Node& SheetNode::take(QSGNode*& next) {
    if (next && next->type() == Node::kind) return *static_cast<Node*>(std::exchange(next, next->nextSibling()));
    auto* node = new Node;
    next ? insertChildNodeBefore(node, next) : appendChildNode(node);
    return *node;
}

void SheetNode::show(const DrawList& list, Textures& textures) {
    QSGNode* next = firstChild();
    DrawList::Mark shown;
    const auto showTrianglesUpTo = [&](DrawList::Mark mark) {
        if (mark.indices > shown.indices) take<TriangleNode>(next).show(list, shown, mark);
        shown = mark;
    };
    for (auto first = list.sprites.begin(); first != list.sprites.end();) {
        const auto end =
            std::find_if(first, first + std::min(longestRun, list.sprites.end() - first), [&](const Sprite& sprite) {
                return sprite.after.indices != first->after.indices || sprite.bitmap != first->bitmap ||
                       sprite.opacity != first->opacity || showsPixels(sprite) != showsPixels(*first);
            });
        showTrianglesUpTo(first->after);
        take<SpriteNode>(next).show({first, end}, textures);
        first = end;
    }
    showTrianglesUpTo(list.end());
    while (next) delete std::exchange(next, next->nextSibling());
}

void SheetNode::show(const Sheet& sheet, Textures& textures) {
    if (std::exchange(revision_, sheet.revision) != sheet.revision) show(sheet.list, textures);
}

} // namespace topple
