#include "outliner_row.h"

#include "document.h"
#include "layers.h"
#include "level_outline.h"
#include "library.h"
#include "nesting.h"
#include "qt_text.h"
#include "record_names.h"

#include <QColor>

namespace topple {
namespace {

void describeRecord(OutlinerRow& row, const Scene& scene, Ref ref) {
    const RecordSummary summary = summarize(scene, ref);
    row.label = summary.id.isEmpty() ? summary.type : summary.id;
    row.detail = summary.id.isEmpty() ? summary.material : summary.type;
    row.iconName = summary.icon;
    row.material = summary.material;
    row.hidden = isHidden(scene, ref);
    row.usable = isInLibrary(ref.kind);
    for (const scene::Material& material : scene.materials)
        if (const auto color = material.color; color && toQString(material.id) == row.material)
            row.tint = QColor(color->red, color->green, color->blue).name();

    if (isPreset(ref)) row.detail = translated(scene.materials.find(ref.key) ? Phrase("Overridden") : Phrase("Preset"));
    if (const scene::Group* group = scene.groups.find(ref.key))
        row.detail = translated(group->ignore ? Phrase("Ignores") : Phrase("Interacts"));
    if (const scene::Layer* layer = scene.layers.find(ref.key)) {
        row.hidden = layer->hidden;
        row.locked = layer->locked;
    }
}

void markPrefab(OutlinerRow& row, const Outline& outline, Ref ref) {
    const Key original = originalOf(outline.scene(), ref);
    const auto* level = dynamic_cast<const LevelOutline*>(&outline);
    const bool isSource = level != nullptr && level->instancesOf(ref.key) > 0;
    row.prefab = isSource || original != Key::None;
    if (ref.kind != Kind::Compound || !row.prefab) return;
    row.iconName = original == Key::None ? "prefab-source" : "prefab-instance";
    row.detail = original == Key::None ? translated(Phrase("Prefab ×%1")).arg(level->instancesOf(ref.key))
                                       : toQString(outline.scene().idOf(original));
}

} // namespace

OutlinerRow describeRow(const Outline& outline, const Outline::Row& row, const Document& document) {
    const Scene& scene = outline.scene();
    const Ref ref = row.ref;
    const std::size_t children = outline.childCount(ref);
    OutlinerRow shown{.heading = ref.key == Key::None,
                      .kind = toQString(scene::nameOf(ref.kind)),
                      .depth = row.depth,
                      .folds = children > 0,
                      .open = outline.isOpen(ref),
                      .selected = document.selection().contains(ref),
                      .current = ref == Ref{Kind::Layer, document.currentLayer()} && !scene.layers.empty()};
    if (shown.heading) {
        shown.label = ref.kind == Kind::Layer ? translated(Phrase("Base layer")) : kindName(ref.kind, true);
        shown.iconName = kindIcon(ref.kind);
        if (children > 0) shown.detail = QString::number(children);
        return shown;
    }
    describeRecord(shown, scene, ref);
    markPrefab(shown, outline, ref);
    if (ref.kind == Kind::Body) {
        // Its compound may be shown in another layer than its own.
        Ref top = ref;
        while (const auto parent = outline.parentOf(top)) top = *parent;
        if (const Key layer = layerOf(scene, ref); layer != top.key)
            shown.detail = layer == Key::None ? translated(Phrase("Base layer")) : toQString(scene.idOf(layer));
    }
    return shown;
}

} // namespace topple
