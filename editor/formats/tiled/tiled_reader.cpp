#include "builder.h"
#include "codecs.h"
#include "image_edits.h"
#include "text.h"

namespace topple {
namespace {

using namespace tiled;

void readSpace(Builder& builder) {
    Traits traits(builder.glossary, "the map", {&builder.map.properties});
    scene::Settings& space = builder.job.scene().space;
    traits.fill(space, words::space);
    space.custom = traits.custom();
}

void addLayer(Builder& builder, const Layer& layer) {
    Traits traits(builder.glossary, "layer " + inQuotes(layer.name), {&layer.properties});
    Key& key = builder.layers[&layer];
    if (traits.flag("baseLayer") == true) return;
    scene::Layer record{.id = layer.name, .hidden = !layer.visible, .locked = layer.locked};
    traits.fill(record, words::layer);
    traits.dropPhysics();
    record.custom = traits.custom();
    if (layer.parallax != Vec2{1, 1} && std::ranges::count(record.custom, "parallax", &scene::Property::name) == 0)
        record.custom.push_back({"parallax", layer.parallax});
    key = builder.job.add(std::move(record)).key;
}

Ref addBackdrop(Builder& builder, const Layer& layer, const std::string& path, const QRect& area,
                const std::string& part) {
    const QPointF center = QRectF(area).center();
    return builder.job.add(scene::Image{.id = layer.name,
                                        .path = path,
                                        .position = layer.offset + Vec2{center.x(), center.y()},
                                        .opacity = layer.opacity,
                                        .layer = builder.layers.at(&layer)},
                           part);
}

void addPicture(Builder& builder, const Layer& layer) {
    if (layer.picture.path.empty()) return;
    const Art::Cutout whole = builder.art.wholeOf(layer.picture);
    const std::string path = builder.art.fileFor(whole, layer.tint);
    const Ref image = addBackdrop(builder, layer, path, whole.area, layer.part() + " art");
    if (layer.repeats) builder.job.notice(image, "it is shown once, where the map repeats it");
}

/// Calls `step` for each layer, whose name goes before any message.
template <class Step>
void forEachLayer(const Map& map, const Step& step) {
    for (const Layer& layer : map.layers) {
        try {
            step(layer);
        } catch (const Error& error) {
            throw Error(fmt::format("layer {}: {}", inQuotes(layer.name), error.what()));
        }
    }
}

} // namespace

void readTiled(ImportJob& job) {
    const Map map = parseMap(job.file());
    Builder builder(job, map);
    // Painting is slow, so all that may refuse the map comes before it.
    std::map<const Layer*, std::vector<Art::Chunk>> chunks;
    forEachLayer(map, [&](const Layer& layer) { chunks[&layer] = builder.art.chunksOf(layer); });
    readSpace(builder);
    std::map<const Layer*, Key> bodies;
    forEachLayer(map, [&](const Layer& layer) {
        addLayer(builder, layer);
        bodies[&layer] = addTileBody(builder, layer);
        addPicture(builder, layer);
    });
    addObjects(builder);
    forEachLayer(map, [&](const Layer& layer) {
        for (const Art::Chunk& chunk : chunks.at(&layer)) {
            const std::string path = builder.art.paint(chunk, layer.tint);
            if (path.empty()) continue;
            const Ref image = addBackdrop(builder, layer, path, chunk.area, chunk.name);
            // A body is drawn over a backdrop, but only outlined over its own art.
            if (bodies.at(&layer) != Key::None) attachImage(job.scene(), image.key, bodies.at(&layer));
        }
    });
}

} // namespace topple
