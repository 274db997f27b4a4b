#include "arranging.h"

#include "grouping.h"
#include "joint_ends.h"
#include "layers.h"
#include "prefabs.h"

namespace topple {
namespace {

double along(Vec2 point, Axis axis) {
    return axis == Axis::X ? point.x : point.y;
}

/// Joints count only when there is nothing else.
Aabb selectedBox(Workbench& bench) {
    const Aabb box = extentOf(bench.index(), bench.load().records);
    return box.empty() ? bench.index().bounds(bench.load().records) : box;
}

void moveSelection(Workbench& bench, Phrase label, const std::function<Motion(Vec2)>& about) {
    const Aabb box = selectedBox(bench);
    if (box.empty()) return;
    bench.working().edit(label, [&](Scene& scene, Selection&) { transform(scene, bench.load(), about(box.center())); });
}

/// One of the things that are aligned, and its span along the axis.
struct Item {
    Load load;
    double start = 0;
    double size = 0;
};

std::vector<Item> itemsOf(Workbench& bench, Axis axis) {
    std::vector<Item> items;
    for (const Ref ref : outermostOf(bench.working().scene(), bench.working().selection())) {
        Load load = bench.kinship().loadOf({ref});
        const Aabb box = extentOf(bench.index(), load.records);
        if (!box.empty()) items.push_back({std::move(load), along(box.min, axis), along(box.size(), axis)});
    }
    return items;
}

void moveItem(Scene& scene, const Item& item, Axis axis, double start) {
    transform(scene, item.load, Motion::shift((axis == Axis::X ? Vec2{1, 0} : Vec2{0, 1}) * (start - item.start)));
}

void editInstances(Workbench& bench, Phrase label, void (*change)(Scene&, const Kinship&, Key)) {
    const Selection instances = outermostOf(bench.working().scene(), selectedInstances(bench));
    bench.working().edit(label, [&](Scene& scene, Selection& selection) {
        for (const Ref instance : instances) change(scene, bench.kinship(), instance.key);
        selection = instances;
    });
}

} // namespace

Aabb extentOf(const SceneIndex& index, const Selection& records, double angle) {
    const Transform toAxes = Transform::pose({}, -angle);
    Aabb box;
    for (const Ref ref : records) {
        const Key body = ref.kind == Kind::Shape ? ref.owner : ref.key;
        const SceneIndex::BodyEntry* entry = index.find(body);
        if (ref.kind == Kind::Image) {
            const scene::Image* image = index.scene().images.find(ref.key);
            if (!image || records.contains({Kind::Body, image->body})) continue;
            for (const Vec2 corner : index.images().corners(*image))
                box.include((toAxes * poseOf(index.scene(), image->body)).point(corner));
        } else if (entry && ref.kind == Kind::Body && angle == 0) {
            box.include(entry->bounds);
        } else if (entry) {
            for (std::size_t i = 0; i < entry->figures.size(); ++i)
                if (ref.kind == Kind::Body || entry->body->shapes[i].key == ref.key)
                    box.include(entry->figures[i].bounds(toAxes * poseOf(index.scene(), body)));
        }
    }
    return box;
}

Vec2 stepAside(Workbench& bench) {
    const Aabb box = bench.index().bounds(bench.load().records);
    const double cell = bench.camera.gridCell();
    return {box.empty() ? 0 : (std::floor(box.size().x / cell) + 1) * cell, 0};
}

void flipSelection(Workbench& bench, Axis axis) {
    const Vec2 factors = axis == Axis::X ? Vec2{-1, 1} : Vec2{1, -1};
    moveSelection(bench, Phrase("Flip"), [&](Vec2 middle) { return Motion::scaling(middle, factors); });
}

void turnSelection(Workbench& bench, double angle) {
    moveSelection(bench, Phrase("Rotate"), [&](Vec2 middle) { return Motion::turning(middle, angle); });
}

void alignSelection(Workbench& bench, Axis axis, double share) {
    const std::vector<Item> items = itemsOf(bench, axis);
    const Aabb whole = selectedBox(bench);
    const double line = along(whole.min, axis) + share * along(whole.size(), axis);
    bench.working().edit(Phrase("Align"), [&](Scene& scene, Selection&) {
        for (const Item& item : items) moveItem(scene, item, axis, line - share * item.size);
    });
}

void distributeSelection(Workbench& bench, Axis axis) {
    std::vector<Item> items = itemsOf(bench, axis);
    if (items.size() < 3) return;
    std::ranges::stable_sort(items, {}, [](const Item& item) { return item.start + item.size / 2; });
    double room = items.back().start + items.back().size - items.front().start;
    for (const Item& item : items) room -= item.size;
    bench.working().edit(Phrase("Distribute"), [&](Scene& scene, Selection&) {
        double start = items.front().start;
        for (const Item& item : items) {
            moveItem(scene, item, axis, start);
            start += item.size + room / static_cast<double>(items.size() - 1);
        }
    });
}

void restackSelection(Workbench& bench, bool up, bool allTheWay) {
    const Aabb box = selectedBox(bench);
    if (box.empty()) return;
    std::vector<Ref> near = bench.index().within(box);
    for (const scene::Image& image : bench.working().scene().images)
        if (bench.index().bounds({{Kind::Image, image.key}}).overlaps(box)) near.push_back({Kind::Image, image.key});
    // Passing something in another layer would change nothing that can be seen.
    std::set<Key> layers;
    for (const Ref ref : bench.load().records)
        if (hasLayer(ref.kind)) layers.insert(layerOf(bench.working().scene(), ref));
    std::erase_if(near, [&](Ref ref) { return !layers.contains(layerOf(bench.working().scene(), ref)); });
    const Selection rivals(std::move(near));
    bench.working().edit(up ? Phrase("Raise") : Phrase("Lower"), [&](Scene& scene, Selection&) {
        restack(scene, bench.load().records, up, allTheWay ? nullptr : &rivals);
    });
}

void groupSelection(Workbench& bench) {
    const Aabb box = selectedBox(bench);
    if (box.empty()) return;
    bench.working().edit(Phrase("Group"), [&](Scene& scene, Selection& selection) {
        selection = {group(scene, bench.kinship(), selection, roundTo(box.center(), 1))};
    });
}

void ungroupSelection(Workbench& bench) {
    bench.working().edit(Phrase("Ungroup"), [&](Scene& scene, Selection& selection) {
        selection = ungroup(scene, bench.kinship(), selection);
    });
}

std::string copySelection(Workbench& bench) {
    return clip(bench.working().scene(), bench.load(), bench.identity());
}

void pasteText(Workbench& bench, std::string_view text, bool inPlace) {
    // Its size is known only once it is in the level, so it is placed there as a preview first.
    Scene pasted = bench.working().scene();
    const Selection added = paste(pasted, text, bench.identity());
    if (added.empty()) return;
    const auto show = [&] {
        bench.working().preview(Phrase("Paste"), [&](Scene& scene, Selection& selection) {
            scene = pasted;
            selection = added;
        });
    };
    show();
    if (const Aabb box = selectedBox(bench); !inPlace && !box.empty()) {
        const Pointer target = bench.pointer.value_or(Pointer{bench.camera.center});
        transform(pasted, bench.load(), Motion::shift(roundTo(target.position - box.center(), bench.snapStep({}))));
        show();
    }
    bench.working().commit();
}

void placeInstance(Workbench& bench) {
    const Aabb box = selectedBox(bench);
    if (box.empty()) return;
    Vec2 step = stepAside(bench);
    const auto taken = [&](Vec2 shift) {
        const std::vector<Key> there = bench.index().bodiesAt(box.center() + shift, box.size().x / 4);
        return std::ranges::any_of(there,
                                   [&](Key body) { return bench.index().find(body)->body->original != Key::None; });
    };
    for (const Vec2 stride = step; taken(step);) step += stride;
    bench.working().edit(Phrase("Place Instance"), [&](Scene& scene, Selection& selection) {
        Ref chosen = *selection.begin();
        if (selection.size() > 1 || chosen.kind != Kind::Compound)
            chosen = group(scene, bench.kinship(), selection, roundTo(box.center(), 1));
        Kinship kinship = bench.kinship();
        kinship.update(scene);
        const scene::Compound& beside = *kinship.scene().compounds.find(chosen.key);
        const Key prefab = instanceAround(scene, chosen) == chosen.key ? beside.original : chosen.key;
        const Vec2 shift = beside.position + step - scene.compounds.find(prefab)->position;
        selection = {addInstance(scene, kinship, prefab, shift)};
    });
}

Selection selectedInstances(Workbench& bench) {
    std::vector<Ref> instances;
    if (bench.working().scene().compounds.empty() || !bench.kinship().hasInstances()) return {};
    for (const Ref ref : bench.working().selection())
        if (const Key instance = instanceAround(bench.working().scene(), ref); instance != Key::None)
            instances.push_back({Kind::Compound, instance});
    return Selection(std::move(instances));
}

void goToPrefab(Workbench& bench) {
    std::vector<Ref> prefabs;
    for (const Ref instance : selectedInstances(bench))
        prefabs.push_back({Kind::Compound, bench.working().scene().compounds.find(instance.key)->original});
    if (prefabs.empty()) return;
    bench.working().select(Selection(std::move(prefabs)));
    if (const Aabb box = selectedBox(bench); !box.empty() && !bench.camera.visible().contains(box))
        bench.camera.center = box.center();
}

void revertSelection(Workbench& bench) {
    editInstances(bench, Phrase("Revert Overrides"), revertOverrides);
}

void unpackSelection(Workbench& bench) {
    editInstances(bench, Phrase("Unpack"), unpack);
}

} // namespace topple
